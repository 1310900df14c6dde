// The replies of /api/ (docs/explorer.md), and the shapes that the page's modules share.

type Colour = "w" | "b";

interface Size { files: number; ranks: number }
interface Square { file: number; rank: number }
interface Piece extends Square { letter: string }
interface Position extends Size { fen: string; turn: Colour; move_number: number; pieces: Piece[] }

interface Value { outcome: "win" | "loss" | "draw"; plies: number | null }
interface Path { from: Square; to: Square }
interface Step extends Path { uci: string; san: string; fen: string }
interface Move extends Step, Value {}
interface Allowance { fifty_moves: number; makruk: number }

interface Analysis extends Value {
  position: Position;
  check: boolean;
  stalemate: boolean;
  insufficient_material: boolean;
  allowance: Allowance;
  moves: Move[];
}

interface Statistics extends Size {
  longest_moves: number | null;
  fen: string | null;
  white: { legal: number; drawn: number };
  black: { legal: number; drawn: number };
  histogram: number[];
}

interface Longest extends Size { moves: number }

/** One move of the player's, judged, and the table's answer. */
interface Turn { label: string; san: string; best: string; cost: number | "result"; reply?: string }

interface Game { side: Colour; allowance: Allowance; plies: number; turns: Turn[]; opening?: string }

/** One entry of the browser's history. The link holds the first four fields. */
interface View {
  fen: string;
  tab: string;
  piece: string;
  flipped: boolean;
  last?: Path;
  game?: Game;
}

/** What a tab is given to show. A position that has no value has no analysis. */
interface Shown { view: View; position: Position; analysis?: Analysis; signal: AbortSignal }

interface Paint { fill: string; ink: string; label: string }
interface Target extends Square { kind?: string; label?: string }

/** What a tab puts on the board, and what it does with the user's gestures. */
interface Scene {
  advice: string;
  drop(piece: Piece, square: Square): void;
  tap?(square: Square): void;
  targets?(piece: Piece): Target[];
  describe?(square: Square): string;
  paint?(square: Square): Paint | undefined;
}
