// Spare pieces to drag or tap on to the board, and a bin to take pieces off it.
import { byId, html, isNew, svg } from "./dom.js";
import { pieceNode } from "./pieces.js";
import { isKing, pieceAt, sameSquare } from "./position.js";
import { arrange } from "./view.js";
import { pieceName } from "./words.js";

/** @typedef {import("./board.js").Board} Board */

const DRAG_THRESHOLD = 5;

/** Whether the piece on the square, if any, may go. @param {Shown} shown @param {Square} square */
function isFree({ position, game }, square) {
  const piece = pieceAt(position, square);
  const isOnlyKing = piece && isKing(piece) && position.pieces.filter((p) => p.letter === piece.letter).length === 1;
  return !game && !isOnlyKing;
}

/** @param {Shown} shown @param {Square} square @param {Piece[]} added */
function replace(shown, square, added) {
  if (isFree(shown, square))
    arrange(({ pieces }) => ({ pieces: [...pieces.filter((piece) => !sameSquare(piece, square)), ...added] }));
}

/** @param {Shown} shown @param {Square} square */
export const remove = (shown, square) => pieceAt(shown.position, square) && replace(shown, square, []);

/** The next press on the board is the tool's.
 * @param {Board} board @param {HTMLElement} [node] @param {(square: Square) => void} [use] */
function takeUp(board, node, use) {
  const taken = node?.getAttribute("aria-pressed") === "false" ? node : undefined;
  for (const other of byId("palette").children) other.setAttribute("aria-pressed", String(other === taken));
  board.tool = taken && ((square) => {
    takeUp(board);
    use?.(square);
  });
  if (taken) byId("readout").textContent = `${taken.getAttribute("aria-label")}: choose a square.`;
  else board.describe();
}

/** @param {Board} board @param {HTMLElement} node @param {(square: Square) => void} use */
function listenToSpare(board, node, use) {
  const picture = /** @type {HTMLElement} */ (node.firstChild);
  /** @type {Point | undefined} */
  let start;
  let dragged = false;
  node.onpointerdown = (event) => {
    start = event.button === 0 ? { x: event.clientX, y: event.clientY } : undefined;
    dragged = false;
    node.setPointerCapture(event.pointerId);
  };
  node.onpointermove = ({ clientX, clientY }) => {
    if (!start) return;
    dragged ||= Math.hypot(clientX - start.x, clientY - start.y) >= DRAG_THRESHOLD;
    if (dragged) picture.style.translate = `${clientX - start.x}px ${clientY - start.y}px`;
  };
  node.onpointerup = node.onpointercancel = (event) => {
    const square = board.layout.squareAt(board.pointOf(event));
    start = undefined;
    picture.style.translate = "";
    if (dragged && square && event.type === "pointerup") use(square);
  };
  node.onclick = (event) => (dragged && event.detail) || takeUp(board, node, use);
}

/** @param {Board} board @param {string} letter */
function sparePiece(board, letter) {
  const { rules } = board.shown.view;
  const label = `Add a ${pieceName({ letter }, rules).toLowerCase()}`;
  const node = html("button", { "aria-label": label, title: label, "aria-pressed": "false" }, pieceNode({ letter }, rules));
  listenToSpare(board, node, ({ file, rank }) => replace(board.shown, { file, rank }, [{ letter, file, rank }]));
  return node;
}

/** @param {Board} board */
function bin(board) {
  const label = "Remove a piece";
  const node = html("button", { class: "bin", "aria-label": label, title: label, "aria-pressed": "false" },
    svg("svg", { viewBox: "0 0 48 48" }, svg("use", { href: "#bin" })));
  node.onclick = () =>
    board.lifted ? remove(board.shown, board.lifted) : takeUp(board, node, (square) => remove(board.shown, square));
  return node;
}

/** A king is spare only if it is missing from the board. @param {Board} board */
export function showPalette(board) {
  const { view: { rules }, position, game } = board.shown;
  const letters = rules.pieces.flatMap(({ letter }) => [letter, letter.toLowerCase()])
    .filter((letter) => !isKing({ letter }) || !position.pieces.some((piece) => piece.letter === letter));
  byId("palette").toggleAttribute("inert", Boolean(game));
  if (!isNew("palette", letters.join(""), rules.variant, rules.fairy, Boolean(game))) return;
  byId("palette").replaceChildren(...letters.map((letter) => sparePiece(board, letter)), bin(board));
  board.tool = undefined;
}
