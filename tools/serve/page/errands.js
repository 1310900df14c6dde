// Going to a position that only the server can give: a link's, a pasted one, a longest mate.
// One errand runs at a time. Another, or any change of position, calls it off.
import { address, ask, under } from "./api.js";
import { byId, report, showWait } from "./dom.js";
import { fenAt, lineFrom, sameMoves } from "./line.js";
import { TABS, change, currentView, goTo, watchView } from "./view.js";

/** @typedef {(route: string, query: Query, file?: Blob) => Promise<any>} Ask */

let current = new AbortController();

export function cancelErrand() {
  current.abort();
  showWait("errand", undefined);
}

/** @param {(ask: Ask) => Promise<void>} task @param {(message: string) => void} onFailure */
async function run(task, onFailure) {
  cancelErrand();
  const { signal } = (current = new AbortController());
  try {
    await task((route, query, file) => ask(address(route, query), signal, (wait) => showWait("errand", wait), file));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name !== "AbortError") onFailure(error.message);
  }
  if (!signal.aborted) cancelErrand();
}

/** A failure is shown in the element that stands beside its cause.
 * @param {string} errorId @param {(ask: Ask) => Promise<void>} task */
export function errand(errorId, task) {
  report(errorId, "");
  return run(task, (message) => report(errorId, message));
}

/** The position that is on show already keeps its line. @param {Reading} reading */
export function show({ position, rules }) {
  const { line, rules: before } = currentView();
  const isSame = line && fenAt(line) === position.fen && JSON.stringify(rules) === JSON.stringify(before);
  if (!isSame) goTo(position.fen, { rules, piece: "" });
}

/** Keeps the line, and a game or review that it is, under rules that allow the same moves.
 * @param {Ask} askFor @param {Line} old @param {Query} changes to the rules */
export async function rereadLine(askFor, old, changes) {
  const query = { ...under(currentView().rules), ...changes };
  /** @type {Reading} */
  const { position, rules, steps = [] } =
    await askFor("read", { ...query, position: old.start, moves: old.steps.map((step) => step.uci).join("_") });
  const line = { ...old, start: position.fen, steps };
  const { game, review } = currentView();
  change({
    rules,
    line,
    game: game?.line === old ? { ...game, rules, line } : game,
    review: review && sameMoves(review.line, old) ? { ...review, rules, line } : review,
  }, true);
}

/** Takes the user up to the board, from a control far below it. */
export function returnToBoard() {
  byId("verdict").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** The same, but only if the verdict or the board is out of sight, as on a phone. */
export function keepBoardInSight() {
  const isWhole = (/** @type {string} */ id) => {
    const { top, bottom } = byId(id).getBoundingClientRect();
    return top > -1 && bottom < innerHeight + 1;
  };
  if (!isWhole("verdict") || !isWhole("viewport")) scrollBy(0, byId("verdict").getBoundingClientRect().top - 4);
}

/** Opens an ending's longest mate. @param {string} errorId @param {Query} query of /api/start */
export const visitEnding = (errorId, query) =>
  errand(errorId, async (askFor) => {
    show(await askFor("start", query));
    returnToBoard();
  });

/** @param {URLSearchParams} link @returns {Partial<View>} */
const settingsOf = (link) =>
  ({ tab: TABS.find((tab) => tab === link.get("tab")) ?? TABS[0], piece: link.get("piece") ?? "", flipped: link.has("flip") });

/** The view that one of the page's links stands for.
 * @param {URLSearchParams} link @param {Ask} askFor @returns {Promise<Partial<View>>} */
export async function readLink(link, askFor) {
  const field = (/** @type {string} */ name) => link.get(name) ?? "";
  const given = under({ variant: field("variant"), fairy: field("fairy"), rule: field("rule") });
  const text = (field("start") || field("fen")).replaceAll("_", " ");
  /** @type {Reading} */
  const { position, rules, steps = [] } = await (text
    ? askFor("read", { ...given, position: text, moves: field("moves") })
    : askFor("start", { ...given, board: field("board"), material: field("material") }));
  const ply = /^\d+$/.test(field("ply")) ? Math.min(Number(field("ply")), steps.length) : steps.length;
  const line = { ...lineFrom(position.fen), steps, ply };
  const side = field("play");
  const { game } = currentView();
  const task = game?.line.start === line.start ? game.task : undefined;
  return { rules, line, failure: undefined, game: side === "w" || side === "b" ? { side, rules, line, task } : game };
}

/** For a link that was pasted. @param {URLSearchParams} link @param {Ask} askFor */
export const followLink = async (link, askFor) => change({ ...(await readLink(link, askFor)), ...settingsOf(link) }, true);

/** The old position goes at once, since the address is no longer its own. */
export function openAddress() {
  const link = new URLSearchParams(location.search);
  change({ ...settingsOf(link), line: undefined, failure: undefined });
  run(async (askFor) => change(await readLink(link, askFor)), (failure) => change({ failure }));
}

export function listenToErrands() {
  watchView((before) => before.line !== currentView().line && cancelErrand());
  byId("errand-cancel").onclick = () => {
    cancelErrand();
    if (!currentView().line) change({ failure: "The solve was cancelled." });
  };
}
