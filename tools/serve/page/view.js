// What is on show. It lives in the browser's history, so links, Back and Reload all work.

export const TABS = ["moves", "heat", "play"];
const HEAT_PIECES = ["rook", "white-king", "black-king"];

let listener = () => {};
let visit = new AbortController();

/** @param {string[]} allowed @param {string | null} value */
const oneOf = (allowed, value) => allowed.find((item) => item === value) ?? allowed[0];

/** @returns {View} */
export function currentView() {
  const query = new URLSearchParams(location.search);
  return {
    ...history.state,
    fen: query.get("fen")?.replaceAll("_", " ") ?? "",
    tab: oneOf(TABS, query.get("tab")),
    piece: oneOf(HEAT_PIECES, query.get("piece")),
    flipped: query.has("flip"),
  };
}

/** @param {View} view */
function linkTo({ fen, tab, piece, flipped }) {
  const parts = [`fen=${encodeURIComponent(fen.replaceAll(" ", "_")).replaceAll("%2F", "/")}`];
  if (tab !== TABS[0]) parts.push(`tab=${tab}`);
  if (piece !== HEAT_PIECES[0]) parts.push(`piece=${piece}`);
  if (flipped) parts.push("flip=1");
  return `?${parts.join("&")}`;
}

/** @param {Partial<View>} changes @param {"pushState" | "replaceState"} how */
function change(changes, how) {
  const view = { ...currentView(), ...changes };
  history[how]({ last: view.last, game: view.game }, "", linkTo(view));
  listener();
}

/** A change that Back undoes. @param {Partial<View>} changes */
export const go = (changes) => change(changes, "pushState");

/** A change that leaves no step in the history. @param {Partial<View>} changes */
export const amend = (changes) => change(changes, "replaceState");

/** Shows a position outside any game. @param {string} fen @param {Path} [move] that led to it */
export function goTo(fen, move) {
  const changes = { fen, last: move && { from: move.from, to: move.to }, game: undefined };
  const before = currentView().fen;
  (before && before !== fen ? go : amend)(changes);
}

/** Calls `show` now and after each change, with a signal that aborts at the next.
 * @param {(view: View, signal: AbortSignal) => void} show */
export function watchView(show) {
  listener = () => {
    visit.abort();
    visit = new AbortController();
    show(currentView(), visit.signal);
  };
  addEventListener("popstate", listener);
  listener();
}

/** Aborts when the user goes elsewhere. */
export const untilNextView = () => visit.signal;
