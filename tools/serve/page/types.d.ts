// The replies of /api/ (docs/explorer.md), and the shapes that the page's modules share.

type Colour = "w" | "b";
type Query = Record<string, string | number | undefined>;

interface Size { files: number; ranks: number }
interface Square { file: number; rank: number }
interface Piece extends Square { letter: string }
interface Position extends Size { fen: string; turn: Colour; move_number: number; pieces: Piece[] }

/** `files` and `ranks` are null where any board will do. */
interface Rules {
  variant: string;
  fairy: string;
  files: number | null;
  ranks: number | null;
  pieces: { letter: string; name: string }[];
}

interface Value { outcome: "win" | "loss" | "draw"; plies: number | null }
interface Path { from: Square; to: Square }
interface Step extends Path { uci: string; san: string; fen: string }
interface Move extends Step, Value { promotion?: string }
interface Count { rule: string; fits: "yes" | "no" | "unknown"; spare: number }

/** A move that was chosen, beside the best one. */
interface Choice extends Move { best: Value & { san: string } }

interface Analysis extends Value {
  material: string;
  check: boolean;
  stalemate: boolean;
  insufficient_material: boolean;
  counts: Count[];
  moves: Move[];
}

interface Reading { position: Position; rules: Rules; steps?: (Step | Choice)[]; warning?: string; illegal?: string }

interface Tally { legal: number; drawn: number; wins: number[] }
interface Statistics extends Size { material: string; white: Tally; black: Tally }
interface Ending { material: string; white?: number | null; black?: number | null; command?: string; error?: string }
interface Longest extends Size { moves: number }

/** Why the server has no answer yet. */
interface Wait { words: string; progress?: number }

/** What has come of a question. It has none of these until the server first answers. */
interface Reply<T> { value?: T; error?: Error & { command?: string }; wait?: Wait }

/** Moves from a start, `ply` of which are on the board. Steps that were not chosen are best play. */
interface Line { start: string; steps: (Step | Choice)[]; ply: number }

/** It is on the board while its line is the view's, and otherwise it waits. */
interface Game { side: Colour; rules: Rules; line: Line }

/** All that the user has asked for. It is never changed, only replaced. */
interface View {
  rules: Rules;
  line?: Line;
  /** Why there is no line: the link could not be opened. */
  failure?: string;
  tab: string;
  /** The heat map's piece: a square's name, or a name that /api/heat knows. */
  piece: string;
  flipped: boolean;
  game?: Game;
}

/** A view that has a position, with the replies to its questions. */
interface Shown {
  view: View;
  line: Line;
  position: Position;
  /** The game, if it is being played now. */
  game?: Game;
  analysis: Reply<Analysis>;
  bestLine: Reply<{ line: Step[] }>;
  heat: Reply<{ plies: number[] }>;
  statistics: Reply<Statistics>;
  endings: Reply<{ endings: Ending[] }>;
}

interface Point { x: number; y: number }
interface Paint { fill: string; ink: string; label: string }
interface Target extends Square { kind?: string; label?: string }

/** What a tab puts on the board, and what it does with the user's gestures. */
interface Scene {
  advice?: string;
  suggested?: Path;
  /** Says whether the position changed. Without it, pieces go wherever they are put. */
  drop?(piece: Piece, square: Square): boolean;
  tap?(square: Square): void;
  targets?(piece: Piece): Target[];
  describe?(square: Square): string;
  paint?(square: Square): Paint | undefined;
}
