// A piece's picture. A fairy piece is its letter on a token.
import { html, svg } from "./dom.js";
import { colourOf } from "./position.js";
import { kindOf } from "./words.js";

/** The symbols in index.html. Makruk's rook and knight are those of chess. */
const PICTURES = ["king", "queen", "rook", "bishop", "knight", "pawn"];

/** @param {{letter: string}} piece @param {Rules} rules */
export function pieceNode(piece, rules) {
  const kind = kindOf(piece, rules);
  const hasPicture = PICTURES.includes(kind);
  const face = svg("svg", { viewBox: "0 0 48 48" }, svg("use", { href: `#${hasPicture ? kind : "token"}` }));
  if (!hasPicture) face.append(svg("text", { x: 24, y: 21.5 }, piece.letter.toUpperCase()));
  return html("div", { class: `piece ${colourOf(piece)}`, role: "img" }, face);
}
