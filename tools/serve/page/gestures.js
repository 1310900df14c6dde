// Dragging, tapping and typing on the board.
import { ARROWS, byId } from "./dom.js";
import { remove } from "./palette.js";
import { pieceAt, sameSquare } from "./position.js";

/** @typedef {import("./board.js").Board} Board */

const DRAG_THRESHOLD = 5;
const REACH = 14;

/** On a board of tiny squares a piece is larger than its square, and a near miss counts.
 * @param {Board} board @param {Point} point */
function pieceNear({ layout, shown: { position } }, point) {
  const square = layout.squareAt(point);
  const distance = (/** @type {Piece} */ piece) => {
    const { x, y } = layout.centre(piece);
    return Math.hypot(x - point.x, y - point.y);
  };
  const near = position.pieces.filter((piece) => distance(piece) <= REACH);
  return (square && pieceAt(position, square)) ?? near.sort((a, b) => distance(a) - distance(b))[0];
}

/** A piece that is dragged off the board is removed. @param {Board} board @param {Point} point */
function endDrag(board, point) {
  const { lifted, layout } = board;
  const isOff = point.x < 0 || point.y < 0 || point.x > layout.width || point.y > layout.height;
  board.drop(layout.squareAt(point));
  if (lifted && isOff) remove(board.shown, lifted);
}

/** On a heat map every square counts, so a near miss lifts nothing. A finger cannot hover, so its
 * first tap there reads the square.
 * @param {Board} board @param {PointerEvent} event @param {Piece} [near] */
function endTap(board, event, near) {
  const { lifted, tool, inspected, scene } = board;
  const square = board.layout.squareAt(board.pointOf(event));
  const pressed = lifted || tool || scene.paint ? square : (near ?? square);
  const reads = scene.paint && event.pointerType === "touch" && !lifted && !tool;
  if (!pressed) board.drop();
  else if (reads && !(inspected && sameSquare(inspected, pressed))) board.inspect(pressed);
  else board.press(pressed);
}

/** @param {Board} board */
export function listenToPointer(board) {
  const node = byId("board");
  /** @type {{start: Point, piece?: Piece, dragging?: boolean} | undefined} */
  let touch;

  node.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const start = board.pointOf(event);
    touch = { start, piece: pieceNear(board, start) };
    node.setPointerCapture(event.pointerId);
  };
  node.onpointermove = (event) => {
    const point = board.pointOf(event);
    if (event.pointerType !== "touch") board.describe(board.layout.squareAt(point));
    if (!touch?.piece) return;
    if (!touch.dragging) {
      if (Math.hypot(point.x - touch.start.x, point.y - touch.start.y) < DRAG_THRESHOLD) return;
      touch.dragging = true;
      board.lift(pieceAt(board.shown.position, touch.piece));
    }
    board.drag(point);
  };
  node.onpointerup = (event) => {
    if (touch?.dragging) endDrag(board, board.pointOf(event));
    else if (touch) endTap(board, event, touch.piece);
    touch = undefined;
  };
  node.onpointercancel = () => {
    if (touch?.dragging) board.drop();
    touch = undefined;
  };
  // The click that follows a tap would land on the choice of promotions that the tap has opened.
  node.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  node.onpointerleave = () => board.describe(board.inspected);
}

/** @param {Board} board */
export function listenToKeys(board) {
  const node = byId("board");
  let cursor = { file: 0, rank: 0 };

  /** @param {Square} square @param {number} right @param {number} down */
  function moveCursor(square, right = 0, down = 0) {
    cursor = board.layout.shifted(square, right, down);
    const { x, y } = board.layout.corner(cursor);
    const size = `${board.layout.cell}px`;
    Object.assign(byId("cursor").style, { left: `${x}px`, top: `${y}px`, width: size, height: size });
    byId("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
    board.describe(cursor);
  }

  node.onfocus = () => node.matches(":focus-visible") && moveCursor(cursor);
  node.onkeydown = (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const { pieces } = board.shown.position;
    const arrow = ARROWS[event.key];
    const stride = event.shiftKey ? 10 : 1;
    if (arrow) moveCursor(cursor, arrow[0] * stride, arrow[1] * stride);
    else if (event.key.toLowerCase() === "n" && pieces.length)
      moveCursor(pieces[(pieces.findIndex((piece) => sameSquare(piece, cursor)) + 1) % pieces.length]);
    else if (event.key === "Enter" || event.key === " ") board.press(board.layout.shifted(cursor, 0, 0));
    else if (event.key === "Escape") board.drop();
    else if (event.key === "Delete" || event.key === "Backspace") remove(board.shown, cursor);
    else return;
    event.preventDefault();
  };
  // After a click the arrow keys should still step through the line, so the board takes no focus.
  node.onmousedown = (event) => event.preventDefault();
  node.addEventListener("pointerdown", () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur());
}
