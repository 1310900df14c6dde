// Naming squares and writing down an arrangement of pieces. Legality is for the server to judge.
import { goTo } from "./view.js";

/** @param {Square} a @param {Square} b */
export const sameSquare = (a, b) => a.file === b.file && a.rank === b.rank;

/** @param {Position} position @param {Square} square */
export const pieceAt = (position, square) => position.pieces.find((p) => sameSquare(p, square));

/** @param {Piece} piece @returns {Colour} */
export const colourOf = ({ letter }) => (letter === letter.toUpperCase() ? "w" : "b");

/** @param {Colour} colour @returns {Colour} */
export const opponent = (colour) => (colour === "w" ? "b" : "w");

/** a to z, then aa, ab and so on. @param {number} file @returns {string} */
export const fileName = (file) =>
  (file < 26 ? "" : fileName(Math.floor(file / 26) - 1)) + String.fromCharCode(97 + (file % 26));

/** @param {Square} square */
export const squareName = ({ file, rank }) => `${fileName(file)}${rank + 1}`;

/** @param {string} text @param {Size} size @returns {Square} */
export function readSquare(text, { files, ranks }) {
  const [, letters, digits] = /^([a-z]+)\s*(\d+)$/.exec(text.trim().toLowerCase()) ?? ["", "", ""];
  const file = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0) - 1;
  const rank = Number(digits) - 1;
  if (file >= 0 && file < files && rank >= 0 && rank < ranks) return { file, rank };
  const corner = squareName({ file: files - 1, rank: ranks - 1 });
  throw new Error(`“${text}” is not a square from a1 to ${corner}`);
}

/** @param {Piece[]} pieces those on one rank @param {number} files */
function writeRank(pieces, files) {
  let text = "";
  let next = 0;
  for (const { file, letter } of pieces.sort((a, b) => a.file - b.file)) {
    text += `${file - next || ""}${letter}`;
    next = file + 1;
  }
  return text + (files - next || "");
}

/** Shows a fresh arrangement: no castling, and the clocks at their start.
 * @param {Position} position */
export function arrange({ files, ranks, pieces, turn }) {
  const rows = Array.from({ length: ranks }, (_, row) =>
    writeRank(pieces.filter((piece) => piece.rank === ranks - 1 - row), files));
  goTo(`${rows.join("/")} ${turn} - - 0 1`);
}

/** Puts a piece on any square. One that stood there takes its place.
 * @param {Position} position @param {Square} from @param {Square} to */
export function place(position, from, to) {
  const pieces = position.pieces.map((piece) => {
    const { file, rank } = sameSquare(piece, from) ? to : sameSquare(piece, to) ? from : piece;
    return { ...piece, file, rank };
  });
  arrange({ ...position, pieces });
}

/** @param {Move[]} moves @param {Square} from */
export const movesFrom = (moves, from) => moves.filter((move) => sameSquare(move.from, from));

/** @param {Move[]} moves @param {Square} from @param {Square} to */
export const moveBetween = (moves, from, to) =>
  movesFrom(moves, from).find((move) => sameSquare(move.to, to));
