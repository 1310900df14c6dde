// The one board, which the tabs take turns to use.
import { Board } from "./board.js";
import { listenToKeys, listenToPointer } from "./gestures.js";
import { place } from "./position.js";

/** @type {Board | undefined} */
let board;

/** Unless the scene says otherwise, pieces go wherever they are put.
 * @param {Shown} shown @param {Partial<Scene>} [changes] */
export function stage(shown, changes) {
  /** @type {Scene} */
  const scene = {
    advice: "Drag or tap the pieces to set up a position.",
    drop: (piece, square) => place(shown.position, piece, square),
    ...changes,
  };
  if (!board) {
    board = new Board(shown, scene);
    listenToPointer(board);
    listenToKeys(board);
  }
  board.show(shown, scene);
  return board;
}
