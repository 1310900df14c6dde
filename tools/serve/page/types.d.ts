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
  /** The move-count rule that was asked for, or "" for the default. */
  rule: string;
  files: number | null;
  ranks: number | null;
  pieces: { letter: string; name: string }[];
}

type Outcome = "win" | "loss" | "draw" | "unknown";
type Result = Outcome | "cursed-win" | "blessed-loss";
type End = "checkmate" | "stalemate" | "material" | "count" | "repetition";

interface Value { outcome: Outcome; plies: number | null; result: Result; dtz: number | null }
interface Path { from: Square; to: Square }

/** It has a value, for the mover, only where a table has judged it. */
interface Move extends Path, Partial<Value> {
  uci: string;
  san: string;
  fen: string;
  promotion?: string;
  mark?: "!" | "?!" | "?" | "??";
  cost?: number;
  /** These three are for a step of a line. One that was not chosen is best play. */
  chosen?: boolean;
  best?: Move;
  end?: End;
}

interface Analysis extends Value {
  check: boolean;
  end?: End;
  clock: { rule: string; plies: number; limit: number | null; left: number | null };
  by_dtz: boolean;
  has_dtm_table: boolean;
  /** Makes the table that is missing. */
  command?: string;
  moves: Move[];
}

interface Reading { position: Position; rules: Rules; steps?: Move[]; warning?: string; illegal?: string }
interface GameReading extends Reading { steps: Move[]; first: number; pgn: string; titles: string[]; number: number; fault?: string; text?: string }

interface Tally { legal: number; drawn: number; wins: number[] }
interface Statistics extends Size { material: string; white: Tally; black: Tally }
interface Ending { material: string; white?: number | null; black?: number | null; command?: string; error?: string }
interface Longest extends Size { moves: number }

/** Why the server has no answer yet. */
interface Wait { words: string; progress?: number; reply?: Partial<Analysis> }

/** What has come of a question. It has none of these until the server first answers. */
interface Reply<T> { value?: T; error?: Error & { reply: Partial<Analysis> }; wait?: Wait }

/** Moves from a start, `ply` of which are on the board. */
interface Line { start: string; steps: Move[]; ply: number }

/** It is on the board while its line is the view's, and otherwise it waits. */
interface Game { side: Colour; rules: Rules; line: Line; task?: string }

/** Game `number`, from 1, of the `source` that was pasted or opened. `pgn` is that game alone. */
interface Review { source?: string | Blob; titles: string[]; number: number; pgn: string; warning?: string; rules: Rules; line: Line }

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
  review?: Review;
}

/** A view that has a position, with the replies to its questions. */
interface Shown {
  view: View;
  line: Line;
  position: Position;
  /** The game, if it is being played now. */
  game?: Game;
  /** The review, if its game is the line. */
  review?: Review;
  analysis: Reply<Analysis>;
  /** The line's moves as the server judges them, and then best play. */
  judged: Reply<{ line: Move[] }>;
  /** Those, or the line's own until they come. */
  steps: Move[];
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
