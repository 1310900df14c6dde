// The result in words: the mate, and beside it the result under the rule that ends long games.
import { factsOf } from "./api.js";
import { button, byId, html, isNew, showWait } from "./dom.js";
import { openAddress } from "./errands.js";
import { opponent } from "./position.js";
import { retryFailures } from "./replies.js";
import { SIDES, counted, resultWords, ruleName } from "./words.js";

/** @param {string} headline @param {string} detail @param {Node[]} rules @param {Node[]} remedy */
function announce(headline, detail = "", rules = [], remedy = []) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("rules").replaceChildren(...rules);
  byId("remedy").replaceChildren(...remedy);
}

/** @param {string} [command] */
const remedyFor = (command) => [...(command ? [html("code", {}, command)] : []), button({}, retryFailures, "Try again")];

/** For a position that has a winner. @param {Analysis} analysis @param {Colour} turn */
function ruleItems({ result, dtz, clock }, turn) {
  if (clock.rule === "none") return [];
  const name = ruleName(clock.rule);
  if (result === "unknown") return [html("li", { class: "unknown" }, `No table gives the result under ${name}`)];
  const words = {
    win: `A win under ${name}`,
    loss: `A loss for ${SIDES[turn]} under ${name}`,
    "cursed-win": `A cursed win: ${name} draws it`,
    "blessed-loss": `A blessed loss: ${name} saves ${SIDES[turn]}`,
    draw: "",
  };
  const items = [html("li", { class: result.includes("-") ? "missed" : undefined }, words[result])];
  const title = "Plies to mate, or to a move that restarts the count, such as a capture or a pawn’s move";
  if (dtz && clock.left !== null)
    items.push(html("li", { class: "distance", title },
      `Distance to zeroing: ${counted(Math.abs(dtz), "ply", "plies")}, with ${Math.max(clock.left, 0)} left`));
  return items;
}

/** @param {Analysis} analysis @param {Colour} turn */
function announceValue(analysis, turn) {
  const { outcome, plies, end, command } = analysis;
  const side = SIDES[turn];
  const rules = ruleItems(analysis, turn);
  const remedy = command ? remedyFor(command) : [];
  if (end === "stalemate") announce("Draw", `${side} is stalemated.`);
  else if (end === "material") announce("Draw", "Too few pieces are left to give mate.");
  else if (outcome === "draw") announce("Draw", `${side} to move. Mate cannot be forced.`);
  else if (plies === 0) announce(resultWords(plies, turn), `${side} is in check and has no move.`);
  else if (plies) announce(resultWords(plies, turn), `${side} to move. ${counted(plies, "ply", "plies")} with best play.`, rules, remedy);
  else announce(`${SIDES[outcome === "win" ? turn : opponent(turn)]} can force mate`, `${side} to move. No table says how soon.`, rules, remedy);
}

/** @param {Reply<Analysis>} analysis */
function announceError(analysis) {
  const { command, moves } = factsOf(analysis);
  const message = analysis.error?.message;
  if (command) announce("No table yet", "It is too large to solve here. Make it with:", [], remedyFor(command));
  else if (moves) announce("No table", message, [], remedyFor());
  else announce("No verdict", message, [], remedyFor());
}

/** @param {Shown} shown */
export function showVerdict({ position, analysis, judged, game }) {
  showWait("solving", analysis.wait ?? judged.wait);
  byId("coach").hidden = !game;
  byId("rules").hidden = Boolean(game?.task); // the distance to zeroing would give a study away
  byId("detail").hidden = Boolean(game && analysis.value);
  const state = analysis.value ?? analysis.error ?? Boolean(analysis.wait);
  if (!isNew("verdict", state, position.fen)) return;
  if (analysis.value) announceValue(analysis.value, position.turn);
  else if (analysis.error) announceError(analysis);
  else announce(analysis.wait ? "Solving…" : "Asking…", analysis.wait && "An ending is solved once, and then it is instant.");
}

/** For a view without a position. @param {string} [failure] */
export function showFailure(failure) {
  showWait("solving", undefined);
  byId("coach").hidden = true;
  byId("detail").hidden = false;
  if (!isNew("verdict", failure, undefined)) return;
  const remedy = [button({}, openAddress, "Try again"), html("a", { class: "button", href: "./" }, "Open 8×8")];
  if (failure) announce("This link cannot be opened", failure, [], remedy);
  else announce("Loading…");
}
