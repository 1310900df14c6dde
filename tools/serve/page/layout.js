// Where each square lies on the screen. A long board is folded into strips, like columns of
// text, so that all of 3×200 is in sight at once.

const LARGEST_CELL = 104;
const SMALLEST_CELL = 4;
const FOLD_BELOW_CELL = 20;
const BOTTOM_RULER = 20;
const STRIP_GAP = 8;

/** @param {Size} size */
export const isLong = ({ files, ranks }) => Math.max(files, ranks) >= 4 * Math.min(files, ranks);

export class Layout {
  /** @param {Size} size @param {boolean} flipped
   * @param {{width: number, height: number}} room @param {number} zoom */
  constructor(size, flipped, room, zoom) {
    this.files = size.files;
    this.ranks = size.ranks;
    this.flipped = flipped;
    this.tall = size.ranks >= size.files;
    this.leftRuler = 7 * String(size.ranks).length + 7;

    let best = this.fold(1, room);
    if (isLong(size) && best.cell < FOLD_BELOW_CELL)
      for (let strips = 2; strips <= 24; strips++) {
        const folded = this.fold(strips, room);
        if (folded.cell > best.cell) best = folded;
      }
    this.strips = best.strips;
    this.columns = best.columns;
    this.rows = best.rows;
    const cell = Math.min(Math.max(best.cell, SMALLEST_CELL), LARGEST_CELL) * zoom;
    const density = globalThis.devicePixelRatio ?? 1; // whole pixels keep the squares equal
    this.cell = Math.floor(cell * density) / density;
    this.stripWidth = this.leftRuler + this.columns * this.cell + STRIP_GAP;
    this.stripHeight = STRIP_GAP + this.rows * this.cell + BOTTOM_RULER;
    this.width = this.stripWidth * (this.tall ? this.strips : 1);
    this.height = this.stripHeight * (this.tall ? 1 : this.strips);
  }

  /** @param {number} count of strips @param {{width: number, height: number}} room */
  fold(count, room) {
    const columns = this.tall ? this.files : Math.ceil(this.files / count);
    const rows = this.tall ? Math.ceil(this.ranks / count) : this.ranks;
    const strips = Math.ceil(this.tall ? this.ranks / rows : this.files / columns);
    const width = room.width / (this.tall ? strips : 1) - this.leftRuler - STRIP_GAP;
    const height = room.height / (this.tall ? 1 : strips) - BOTTOM_RULER - STRIP_GAP;
    return { strips, columns, rows, cell: Math.min(width / columns, height / rows) };
  }

  /** Turns a square with the board. It is its own inverse. @param {Square} square */
  turned({ file, rank }) {
    if (!this.flipped) return { file, rank };
    return { file: this.files - 1 - file, rank: this.ranks - 1 - rank };
  }

  /** @param {Square} square */
  contains({ file, rank }) {
    return file >= 0 && file < this.files && rank >= 0 && rank < this.ranks;
  }

  /** A square's top left corner, its strip, and its column and row there. @param {Square} square */
  corner(square) {
    const { file, rank } = this.turned(square);
    const strip = Math.floor(this.tall ? rank / this.rows : file / this.columns);
    const column = file % this.columns;
    const row = rank % this.rows;
    const x = (this.tall ? strip * this.stripWidth : 0) + this.leftRuler + column * this.cell;
    const top = (this.tall ? 0 : strip * this.stripHeight) + STRIP_GAP;
    return { x, y: top + (this.rows - 1 - row) * this.cell, strip, column, row };
  }

  /** @param {Square} square */
  centre(square) {
    const { x, y } = this.corner(square);
    return { x: x + this.cell / 2, y: y + this.cell / 2 };
  }

  /** @param {Point} point @returns {Square | undefined} */
  squareAt({ x, y }) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return undefined;
    const column = Math.floor(((x % this.stripWidth) - this.leftRuler) / this.cell);
    const row = this.rows - 1 - Math.floor(((y % this.stripHeight) - STRIP_GAP) / this.cell);
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows) return undefined;
    const square = {
      file: column + Math.floor(y / this.stripHeight) * this.columns,
      rank: row + Math.floor(x / this.stripWidth) * this.rows,
    };
    return this.contains(square) ? this.turned(square) : undefined;
  }

  /** The square so many to the right and down as seen, or the nearest on the board.
   * @param {Square} square @param {number} right @param {number} down */
  shifted(square, right, down) {
    const { file, rank } = this.turned(square);
    return this.turned({
      file: Math.min(Math.max(file + right, 0), this.files - 1),
      rank: Math.min(Math.max(rank - down, 0), this.ranks - 1),
    });
  }

  *squares() {
    for (let rank = 0; rank < this.ranks; rank++)
      for (let file = 0; file < this.files; file++) yield { file, rank };
  }
}
