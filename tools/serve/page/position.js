// Squares, and arrangements of pieces as FENs. Legality is for the server to judge.

/** @param {Square} a @param {Square} b */
export const sameSquare = (a, b) => a.file === b.file && a.rank === b.rank;

/** @param {Position} position @param {Square} square */
export const pieceAt = (position, square) => position.pieces.find((p) => sameSquare(p, square));

/** @param {{letter: string}} piece @returns {Colour} */
export const colourOf = ({ letter }) => (letter === letter.toUpperCase() ? "w" : "b");

/** @param {{letter: string}} piece */
export const isKing = ({ letter }) => letter.toUpperCase() === "K";

/** @param {Colour} colour @returns {Colour} */
export const opponent = (colour) => (colour === "w" ? "b" : "w");

/** "8x10" @param {Size} size */
export const boardName = ({ files, ranks }) => `${files}x${ranks}`;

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

/** Reads a FEN that the server or `writeFen` wrote. @param {string} fen @returns {Position} */
export function readFen(fen) {
  const fields = fen.split(" ");
  const rows = fields[0].split("/");
  const pieces = [];
  let file = 0;
  for (const [row, text] of rows.entries()) {
    file = 0;
    for (const [token] of text.matchAll(/\d+|\D/g))
      if (Number(token)) file += Number(token);
      else pieces.push({ letter: token, file: file++, rank: rows.length - 1 - row });
  }
  const turn = fields[1] === "b" ? "b" : "w";
  return { fen, files: file, ranks: rows.length, turn, move_number: Number(fields.at(-1)), pieces };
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

/** A fresh arrangement: no castling, and the clocks at their start. @param {Position} position */
export function writeFen({ files, ranks, pieces, turn }) {
  const rows = Array.from({ length: ranks }, (_, row) =>
    writeRank(pieces.filter((piece) => piece.rank === ranks - 1 - row), files));
  return `${rows.join("/")} ${turn} - - 0 1`;
}

/** "KQvKR". A side's king comes first, and its other men in the rules' order.
 * @param {Position} position @param {Rules} rules */
export function materialOf({ pieces }, rules) {
  const side = (/** @type {Colour} */ colour) => rules.pieces.flatMap(({ letter }) =>
    pieces.filter((piece) => colourOf(piece) === colour && piece.letter.toUpperCase() === letter).map(() => letter));
  return `${side("w").join("")}v${side("b").join("")}`;
}

/** @param {Move[]} moves @param {Square} from */
export const movesFrom = (moves, from) => moves.filter((move) => sameSquare(move.from, from));

/** Several if they are promotions. @param {Move[]} moves @param {Square} from @param {Square} to */
export const movesBetween = (moves, from, to) => movesFrom(moves, from).filter((move) => sameSquare(move.to, to));
