// The one board, which the tabs take turns to use, and the choice of a promotion over it.
import { Board } from "./board.js";
import { button, byId, html, isNew } from "./dom.js";
import { listenToKeys, listenToPointer } from "./gestures.js";
import { showPalette } from "./palette.js";
import { pieceNode } from "./pieces.js";
import { kindOf, moveWords } from "./words.js";

/** @type {Board | undefined} */
let board;

const dialog = () => /** @type {HTMLDialogElement} */ (byId("promotion"));

/** @param {Shown} shown @param {Scene} scene */
export function stage(shown, scene) {
  if (!board) {
    board = new Board(shown, scene);
    listenToPointer(board);
    listenToKeys(board);
    dialog().onpointerdown = (event) => event.target === dialog() && dialog().close();
  }
  if (isNew("promotion", shown.line)) dialog().close();
  board.show(shown, scene);
  showPalette(board);
}

/** Shows a move as an arrow, in place of the scene's own. @param {Path} [move] */
export function preview(move) {
  if (move) board?.drop();
  board?.suggest(move);
}

/** Plays the only move at once, and says so, or else lets the user choose among promotions. In a
 * game their values and their order are kept back.
 * @param {Shown} shown @param {Move[]} moves between two squares @param {(move: Move) => void} play */
export function playOneOf({ view: { rules }, position, game }, moves, play) {
  if (moves.length === 1) {
    play(moves[0]);
    return true;
  }
  const choices = rules.pieces.flatMap(({ letter }) => moves.filter((move) => (move.promotion ?? "P") === letter).map((move) => {
    const piece = { letter: position.turn === "w" ? letter : letter.toLowerCase() };
    const value = game ? [] : [html("small", {}, moveWords(move))];
    return button({ "aria-label": `Promote to ${kindOf(piece, rules)}` }, () => {
      dialog().close();
      play(move);
    }, pieceNode(piece, rules), ...value);
  }));
  byId("promotions").replaceChildren(...choices);
  dialog().showModal();
  return false;
}
