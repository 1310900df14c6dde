// The result in words, and whether it comes in time under each counting rule.
import { byId, html } from "./dom.js";
import { SIDES, counted, resultWords } from "./words.js";

/** @type {[keyof Allowance, string][]} */
const RULES = [["fifty_moves", "the fifty-move rule"], ["makruk", "Makruk’s count"]];

/** @param {string} headline @param {string} detail @param {Node[]} rules */
export function announce(headline, detail = "", rules = []) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("rules").replaceChildren(...rules);
}

/** @param {string} rule @param {number} spare plies */
function ruleItem(rule, spare) {
  const moves = Math.floor(spare / 2);
  if (moves < 0) return html("li", { class: "missed" }, `Misses ${rule} by ${counted(-moves, "move")}`);
  return html("li", {}, `Fits ${rule}, with ${moves ? counted(moves, "move") : "no move"} to spare`);
}

/** @param {Analysis} analysis */
function drawReason({ stalemate, insufficient_material: bare, position }) {
  if (stalemate) return `${SIDES[position.turn]} is stalemated.`;
  if (bare) return "Only the kings are left.";
  return `${SIDES[position.turn]} to move. Mate cannot be forced.`;
}

/** In a game the rules count from its start. @param {Analysis} analysis @param {Game} [game] */
export function showVerdict(analysis, game) {
  const { plies, position: { turn } } = analysis;
  const headline = resultWords(plies, turn);
  if (plies === null) return announce(headline, drawReason(analysis));
  const { allowance } = game ?? analysis;
  const needed = plies + (game?.plies ?? 0);
  const rules = needed ? RULES.map(([key, name]) => ruleItem(name, allowance[key] - needed)) : [];
  const detail = `${SIDES[turn]} to move. ${counted(plies, "ply", "plies")} with best play.`;
  return announce(headline, plies ? detail : `${SIDES[turn]} is in check and has no move.`, rules);
}
