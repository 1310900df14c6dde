// The board on show: its squares, its pieces, and the piece that the user has lifted.
import { byId, html, offer, svg } from "./dom.js";
import { arrow, chequer, heatMap, highlight, rulers, targetMark } from "./drawing.js";
import { Layout, isLong } from "./layout.js";
import { colourOf, pieceAt, sameSquare, squareName } from "./position.js";
import { kindOf, pieceName } from "./words.js";

const VISIBLE_PIECE = 22;
const CROWDED_PIECE = 13;
const LARGEST_ZOOMED_CELL = 56;
const ZOOM_STEP = 1.5;

export class Board {
  zoom = 1;
  /** @type {Piece | undefined} */
  lifted;
  /** @type {Path | undefined} */
  suggested;
  /** Kept from one position to the next, so that pieces glide. @type {Map<string, HTMLElement>} */
  nodes = new Map();

  /** @param {Shown} shown @param {Scene} scene */
  constructor(shown, scene) {
    this.shown = shown;
    this.scene = scene;
    this.layout = this.measure();
    new ResizeObserver(() => this.draw()).observe(byId("viewport"), { box: "border-box" });
  }

  /** @param {Shown} shown @param {Scene} scene */
  show(shown, scene) {
    const { files, ranks } = shown.position;
    if (files !== this.layout.files || ranks !== this.layout.ranks) this.zoom = 1;
    this.shown = shown;
    this.scene = scene;
    this.lifted = this.suggested = undefined;
    this.draw();
    this.describe();
    if (shown.view.last && !this.isInSight(shown.view.last.to)) this.scrollTo(shown.view.last.to);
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
    const layout = (this.layout = this.measure());
    const { paint } = this.scene;
    const squares = paint ? heatMap(layout, paint) : chequer(layout);
    byId("board").classList.toggle("painted", Boolean(paint));
    byId("board").style.width = `${layout.width}px`;
    byId("board").style.height = `${layout.height}px`;
    byId("squares").replaceChildren(...squares, rulers(layout));
    this.drawPieces();
    this.drawMarks();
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

  drawPieces() {
    const { position, analysis } = this.shown;
    const size = this.pieceSize();
    const before = this.nodes;
    this.nodes = new Map();
    for (const piece of position.pieces) {
      let key = piece.letter;
      while (this.nodes.has(key)) key += "'";
      const node = before.get(key) ?? byId("pieces").appendChild(pieceNode(piece));
      this.nodes.set(key, node);
      const isMoversKing = kindOf(piece) === "king" && colourOf(piece) === position.turn;
      node.classList.toggle("checked", isMoversKing && analysis?.check === true);
      node.classList.toggle("small", this.layout.cell < CROWDED_PIECE);
      node.classList.remove("dragged");
      node.setAttribute("aria-label", `${pieceName(piece)} on ${squareName(piece)}`);
      node.style.width = node.style.height = `${size}px`;
      node.style.fontSize = `${size * 0.6}px`;
      moveNode(node, this.layout.centre(piece));
    }
    for (const [key, node] of before) if (!this.nodes.has(key)) node.remove();
  }

  drawMarks() {
    const { layout, lifted, suggested, scene } = this;
    const { last } = this.shown.view;
    const marks = [];
    if (last && !scene.paint) marks.push(highlight(layout, "trail", [last.from, last.to]));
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
    this.scrollTo(this.lifted ?? this.shown.view.last?.to ?? this.shown.position.pieces[0]);
  }

  /** @param {Path} [move] to show as an arrow */
  suggest(move) {
    this.suggested = move;
    this.drawMarks();
  }

  /** @param {Piece} [piece] */
  lift(piece) {
    this.lifted = piece;
    this.drawMarks();
  }

  /** @param {Piece} piece @param {{x: number, y: number}} point */
  drag(piece, point) {
    const node = [...this.nodes.values()][this.shown.position.pieces.indexOf(piece)];
    if (!node) return; // the position changed under the pointer
    node.classList.add("dragged");
    moveNode(node, point);
  }

  /** Puts the lifted piece down on a square, or else back. @param {Square} [square] */
  drop(square) {
    const piece = this.lifted;
    this.lift();
    this.drawPieces();
    if (piece && square && !sameSquare(piece, square)) this.scene.drop(piece, square);
  }

  /** A tap or Enter. On another piece it lifts that one, unless it is a capture.
   * @param {Square} square */
  press(square) {
    const piece = pieceAt(this.shown.position, square);
    if (!this.lifted) {
      if (piece) this.lift(piece);
      else this.scene.tap?.(square);
      return;
    }
    const isTarget = this.scene.targets?.(this.lifted).some((to) => sameSquare(to, square));
    if (piece && piece !== this.lifted && !isTarget) this.lift(piece);
    else this.drop(square);
  }

  /** Says what is on a square, or else what the user can do. @param {Square} [square] */
  describe(square) {
    const piece = square && pieceAt(this.shown.position, square);
    const facts = square && [squareName(square), piece && pieceName(piece), this.scene.describe?.(square)];
    byId("readout").textContent = facts?.filter(Boolean).join(" · ") ?? this.scene.advice;
  }
}

/** @param {HTMLElement} node @param {{x: number, y: number}} point */
function moveNode(node, { x, y }) {
  node.style.left = `${x}px`;
  node.style.top = `${y}px`;
}

/** Pieces that no table has are shown by their letters. @param {Piece} piece */
function pieceNode(piece) {
  const kind = kindOf(piece);
  const hasPicture = kind === "king" || kind === "rook";
  const face = hasPicture ? svg("svg", {}, svg("use", { href: `#${kind}` })) : piece.letter.toUpperCase();
  return html("div", { class: `piece ${colourOf(piece)} ${hasPicture ? "" : "letter"}`, role: "img" }, face);
}
