// The page's one state. Every control replaces it through `change`, and the link follows it.
import { fenAt, lineFrom, writeSteps } from "./line.js";
import { readFen, sameSquare, squareName, writeFen } from "./position.js";

export const TABS = ["moves", "heat", "play", "endings"];

/** Browsers refuse a page that rewrites its address too often. */
const LINK_MILLISECONDS = 350;
/** The server takes requests of 16 KiB. */
const LONGEST_LINK = 12000;
const STORAGE_KEY = "mntb 2";

/** A game and a review may wait while the link shows something else, so the tab's storage keeps them
 * over a reload. A browser may deny the storage, or run out of it, and then they are not kept.
 * @returns {Partial<View>} */
function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {View} shown */
function store({ game, review }) {
  try {
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ game, review: review && { ...review, source: undefined } }));
  } catch {
    // Not kept.
  }
}

/** @type {View} */
let view = {
  rules: { variant: "", fairy: "", rule: "", files: null, ranks: null, pieces: [] },
  tab: TABS[0],
  piece: "",
  flipped: false,
  ...restore(),
};
/** @type {((before: View) => void)[]} */
const listeners = [];
let linkedAt = -Infinity;
let linkTimer = 0;

export const currentView = () => view;

/** @param {(before: View) => void} listener */
export const watchView = (listener) => listeners.push(listener);

/** @param {string} text */
const inLink = (text) => encodeURIComponent(text.replaceAll(" ", "_")).replaceAll("%2F", "/");

/** @param {View} shown @param {Line} line @param {boolean} withMoves */
function linkTo({ rules, tab, piece, flipped, game }, line, withMoves) {
  const hasMoves = withMoves && line.steps.length > 0;
  const fields = {
    fen: fenAt(line),
    variant: rules.variant,
    fairy: rules.fairy,
    rule: rules.rule,
    tab: tab !== TABS[0] && tab,
    piece,
    flip: flipped && "1",
    play: game?.line === line && game.side,
    start: hasMoves && line.start,
    moves: hasMoves && writeSteps(line.steps),
    ply: hasMoves && line.ply < line.steps.length && String(line.ply),
  };
  return `?${Object.entries(fields).flatMap(([key, text]) => (text ? [`${key}=${inLink(text)}`] : [])).join("&")}`;
}

/** @param {"pushState" | "replaceState"} how */
function writeLink(how) {
  cancelLink();
  if (!view.line) return;
  const whole = linkTo(view, view.line, true);
  history[how](null, "", whole.length <= LONGEST_LINK ? whole : linkTo(view, view.line, false));
  if (how === "replaceState") linkedAt = performance.now();
}

// A reload must find the link up to date.
addEventListener("beforeunload", () => linkTimer && writeLink("replaceState"));

/** For when the browser has gone to another address. */
export function cancelLink() {
  clearTimeout(linkTimer);
  linkTimer = 0;
}

/** Unless it is `undoable`, a change leaves no step in the browser's history.
 * @param {Partial<View>} changes */
export function change(changes, undoable = false) {
  const before = view;
  if (undoable && linkTimer) writeLink("replaceState");
  view = { ...view, ...changes };
  if (view.game !== before.game || view.review !== before.review) store(view);
  const wait = linkedAt + LINK_MILLISECONDS - performance.now();
  if (undoable) writeLink("pushState");
  else if (wait <= 0) writeLink("replaceState");
  else linkTimer ||= setTimeout(() => writeLink("replaceState"), wait);
  for (const listener of listeners) listener(before);
}

/** Starts a new line. @param {string} fen @param {Partial<View>} [changes] */
export const goTo = (fen, changes) =>
  change({ line: lineFrom(fen), failure: undefined, ...changes }, !view.line || fenAt(view.line) !== fen);

/** Rearranges the position of the view as it is now, even if the board does not show that yet. An
 * edit that changes nothing keeps the line and the clock.
 * @param {(position: Position) => Partial<Position>} edit @param {Partial<View>} [changes] */
export function arrange(edit, changes) {
  if (!view.line) return;
  const position = readFen(fenAt(view.line));
  const fen = writeFen({ ...position, ...edit(position) });
  if (fen === writeFen(position)) change({ ...changes });
  else goTo(fen, changes);
}

/** Puts a piece on any square. One that stood there takes its place.
 * @param {Square} from @param {Square} to @param {boolean} [isHeatPiece] if the view may not name it */
export function place(from, to, isHeatPiece = view.piece === squareName(from)) {
  const moved = (/** @type {Piece} */ piece) => {
    const { file, rank } = sameSquare(piece, from) ? to : sameSquare(piece, to) ? from : piece;
    return { ...piece, file, rank };
  };
  const piece = isHeatPiece ? squareName(to) : view.piece === squareName(to) ? squareName(from) : view.piece;
  arrange(({ pieces }) => ({ pieces: pieces.map(moved) }), { piece });
}
