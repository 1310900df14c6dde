// The board on show: its squares, its pieces, and the piece that the user has lifted.
import { factsOf } from "./api.js";
import { byId, isNew, offer } from "./dom.js";
import { arrow, chequer, heatMap, highlight, rulers, targetMark } from "./drawing.js";
import { Layout, isLong } from "./layout.js";
import { pieceNode } from "./pieces.js";
import { colourOf, isKing, pieceAt, sameSquare, squareName } from "./position.js";
import { place } from "./view.js";
import { kindOf, pieceName } from "./words.js";

const VISIBLE_PIECE = 22;
const CROWDED_PIECE = 13;
const LARGEST_ZOOMED_CELL = 56;
const ZOOM_STEP = 1.5;
const PLACING = "Drag or tap the pieces to set up a position.";

export class Board {
  zoom = 1;
  /** @type {Piece | undefined} */
  lifted;
  /** The square whose value a tap has asked for. @type {Square | undefined} */
  inspected;
  /** The palette's tool, which takes the next press. @type {((square: Square) => void) | undefined} */
  tool;
  /** A move that the user points at in a list. @type {Path | undefined} */
  preview;
  /** Kept from one position to the next, so that pieces glide. @type {Map<string, HTMLElement>} */
  nodes = new Map();

  /** @param {Shown} shown @param {Scene} scene */
  constructor(shown, scene) {
    this.shown = shown;
    this.scene = scene;
    this.layout = this.measure();
    new ResizeObserver(() => this.draw()).observe(byId("viewport"), { box: "border-box" });
  }

  /** A piece in hand stays there when a reply comes for the same position.
   * @param {Shown} shown @param {Scene} scene */
  show(shown, scene) {
    const { files, ranks, fen } = shown.position;
    if (files !== this.layout.files || ranks !== this.layout.ranks) this.zoom = 1;
    this.shown = shown;
    this.scene = scene;
    const moved = isNew("position", fen, shown.view.tab);
    if (moved) this.putBack();
    if (isNew("squares", files, ranks, shown.view.flipped, scene.paint && shown.heat)) this.drawSquares();
    this.drawPieces();
    this.drawMarks();
    this.describe(this.inspected);
    if (moved && this.last && !this.isInSight(this.last.to)) this.scrollTo(this.last.to);
  }

  /** @returns {Path | undefined} */
  get last() {
    return this.shown.line.steps[this.shown.line.ply - 1];
  }

  putBack() {
    this.lifted = this.preview = this.inspected = undefined;
    for (const node of this.nodes.values()) node.classList.remove("dragged");
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointOf(event) {
    const box = byId("board").getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {Square} square */
  isInSight(square) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = byId("viewport");
    const { x, y } = this.layout.centre(square);
    return x > scrollLeft && x < scrollLeft + clientWidth && y > scrollTop && y < scrollTop + clientHeight;
  }

  /** @param {Square} square */
  scrollTo(square) {
    const viewport = byId("viewport");
    const { x, y } = this.layout.centre(square);
    viewport.scrollTo(x - viewport.clientWidth / 2, y - viewport.clientHeight / 2);
  }

  measure() {
    const { position, view } = this.shown;
    const viewport = byId("viewport");
    viewport.classList.toggle("long", isLong(position));
    return new Layout(position, view.flipped, viewport.getBoundingClientRect(), this.zoom);
  }

  draw() {
    this.drawSquares();
    this.drawPieces();
    this.drawMarks();
  }

  drawSquares() {
    const layout = (this.layout = this.measure());
    const { paint } = this.scene;
    const squares = paint ? heatMap(layout, paint) : chequer(layout);
    byId("board").classList.toggle("painted", Boolean(paint));
    byId("board").style.width = `${layout.width}px`;
    byId("board").style.height = `${layout.height}px`;
    byId("squares").replaceChildren(...squares, rulers(layout));
    offer("zoom-in", layout.cell < LARGEST_ZOOMED_CELL && (() => this.magnify(ZOOM_STEP)));
    offer("zoom-out", this.zoom > 1 && (() => this.magnify(1 / ZOOM_STEP)));
  }

  /** On tiny squares the pieces are enlarged, as far as the closest two allow. */
  pieceSize() {
    const { cell } = this.layout;
    const gaps = this.shown.position.pieces.flatMap((piece, index, all) =>
      all.slice(0, index).map((other) => cell * Math.hypot(other.file - piece.file, other.rank - piece.rank)));
    return Math.max(cell, CROWDED_PIECE, Math.min(VISIBLE_PIECE, ...gaps));
  }

  /** A piece that has not moved keeps its node, and one that has takes a spare one of its kind. */
  matchNodes() {
    const { position, view } = this.shown;
    const kind = (/** @type {Piece} */ piece) => `${piece.letter} ${kindOf(piece, view.rules)} `;
    const keyOf = (/** @type {Piece} */ piece) => kind(piece) + squareName(piece);
    const keys = new Set(position.pieces.map(keyOf));
    const spare = [...this.nodes].filter(([key]) => !keys.has(key));
    const spareFor = (/** @type {Piece} */ piece) => {
      const index = spare.findIndex(([key]) => key.startsWith(kind(piece)));
      return index < 0 ? byId("pieces").appendChild(pieceNode(piece, view.rules)) : spare.splice(index, 1)[0][1];
    };
    this.nodes = new Map(position.pieces.map((piece) => [keyOf(piece), this.nodes.get(keyOf(piece)) ?? spareFor(piece)]));
    for (const [, node] of spare) node.remove();
    return [...this.nodes.values()];
  }

  drawPieces() {
    const { position, analysis, view } = this.shown;
    const size = this.pieceSize();
    for (const [index, node] of this.matchNodes().entries()) {
      const piece = position.pieces[index];
      const isMoversKing = isKing(piece) && colourOf(piece) === position.turn;
      node.classList.toggle("checked", isMoversKing && factsOf(analysis).check === true);
      node.classList.toggle("small", this.layout.cell < CROWDED_PIECE);
      node.setAttribute("aria-label", `${pieceName(piece, view.rules)} on ${squareName(piece)}`);
      node.style.width = node.style.height = `${size}px`;
      if (!node.classList.contains("dragged")) moveNode(node, this.layout.centre(piece));
    }
  }

  drawMarks() {
    const { layout, lifted, last, inspected, scene } = this;
    const suggested = this.preview ?? scene.suggested;
    const marks = [];
    if (last && !scene.paint) marks.push(highlight(layout, "trail", [last.from, last.to]));
    if (inspected && scene.paint) marks.push(highlight(layout, "inspected", [inspected]));
    if (lifted) {
      marks.push(highlight(layout, "lifted", [lifted]));
      for (const target of scene.targets?.(lifted) ?? []) marks.push(targetMark(layout, target));
    } else if (suggested) marks.push(arrow(layout, suggested));
    byId("marks").replaceChildren(...marks);
  }

  /** Zooms about the piece in hand or last moved, or else the first. @param {number} factor */
  magnify(factor) {
    this.zoom = Math.max(this.zoom * factor, 1);
    this.draw();
    this.scrollTo(this.lifted ?? this.inspected ?? this.last?.to ?? this.shown.position.pieces[0]);
  }

  /** @param {Path} [move] to show as an arrow */
  suggest(move) {
    this.preview = move;
    this.drawMarks();
  }

  /** @param {Piece} [piece] */
  lift(piece) {
    this.lifted = piece;
    this.drawMarks();
  }

  /** @param {Point} point where the lifted piece is held */
  drag(point) {
    const { lifted } = this;
    const index = this.shown.position.pieces.findIndex((piece) => lifted && sameSquare(piece, lifted));
    const node = [...this.nodes.values()][index];
    if (!node) return; // the position changed under the pointer
    node.classList.add("dragged");
    moveNode(node, point);
  }

  /** Puts the lifted piece down on a square, or else back. @param {Square} [square] */
  drop(square) {
    const piece = this.lifted;
    this.putBack();
    this.drawMarks();
    if (!piece || !square || sameSquare(piece, square)) this.drawPieces();
    else if (!this.scene.drop) place(piece, square);
    else if (!this.scene.drop(piece, square)) this.drawPieces();
  }

  /** A tap or Enter. On another piece it lifts that one, unless it is a capture.
   * @param {Square} square */
  press(square) {
    const { lifted, tool } = this;
    const piece = pieceAt(this.shown.position, square);
    const isTarget = lifted && this.scene.targets?.(lifted).some((to) => sameSquare(to, square));
    if (tool) tool(square);
    else if (piece && !isTarget && !(lifted && sameSquare(piece, lifted))) this.lift(piece);
    else if (lifted) this.drop(square);
    else this.scene.tap?.(square);
  }

  /** Says what is on a square, or else what the user can do. @param {Square} [square] */
  describe(square) {
    const { position, view } = this.shown;
    const piece = square && pieceAt(position, square);
    const facts = square && [squareName(square), piece && pieceName(piece, view.rules), this.scene.describe?.(square)];
    byId("readout").textContent = facts?.filter(Boolean).join(" · ") ?? this.scene.advice ?? PLACING;
  }

  /** Marks a square, and keeps its description on show. @param {Square} square */
  inspect(square) {
    this.inspected = square;
    this.drawMarks();
    this.describe(square);
  }
}

/** @param {HTMLElement} node @param {Point} point */
function moveNode(node, { x, y }) {
  node.style.left = `${x}px`;
  node.style.top = `${y}px`;
}
