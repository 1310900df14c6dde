// The Endings tab: the endings of this board, each with its longest mates.
import { address, under } from "./api.js";
import { button, byId, html, isNew, offer, refill, report } from "./dom.js";
import { errand, visitEnding } from "./errands.js";
import { boardName, materialOf } from "./position.js";
import { askAgain, retryFailures } from "./replies.js";

/** @param {Rules} rules @param {Size} size */
export const endingsQuestion = (rules, size) => address("endings", { ...under(rules), board: boardName(size) });

/** @param {string} material */
const swapped = (material) => material.split("v").reverse().join("v");

/** @param {Ending} ending */
const isUnsolved = (ending) => ending.white === undefined && !ending.command && !ending.error;

/** By men and then pawns, and the strongest first. @param {Ending[]} endings @param {Rules} rules */
function inOrder(endings, rules) {
  const letters = ["v", ...rules.pieces.map(({ letter }) => letter)];
  const keyOf = (/** @type {Ending} */ { material }) =>
    String.fromCharCode(material.length, material.split("P").length, ...[...material].map((letter) => letters.indexOf(letter)));
  return endings.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

/** The weaker side's mate opens with the colours swapped, so that White is always the winner.
 * @param {Ending} ending @param {(material: string) => void} open */
function cellsOf({ material, white, black, command, error }, open) {
  if (white === undefined) {
    const solve = button({ "aria-label": `Solve ${material}` }, () => open(material), "Solve");
    const note = error ? "damaged" : command ? "too large to solve here" : solve;
    return [html("td", { colspan: 2, class: "muted", title: error ?? command }, note)];
  }
  /** @param {string} winner @param {number | null} [moves] */
  const mate = (winner, moves) => html("td", {},
    moves ? button({ "aria-label": `${winner}: mate in ${moves}` }, () => open(winner), String(moves)) : "–");
  return [mate(material, white), mate(swapped(material), black)];
}

/** @param {Shown} shown @returns {Scene} */
export function showEndings({ view: { rules }, position, analysis, endings: reply }) {
  const where = { ...under(rules), board: boardName(position) };
  const question = endingsQuestion(rules, position);
  const here = materialOf(position, rules);
  const endings = inOrder(reply.value?.endings ?? [], rules);
  const isHere = (/** @type {Ending} */ { material }) => material === here || material === swapped(here);
  const open = (/** @type {string} */ material) => visitEnding("endings-error", { ...where, material });
  report("endings-failure", reply.error?.message, retryFailures);
  // Any position that gets a verdict may have had tables solved.
  if (isNew("solved", question, analysis.value) && analysis.value && reply.value) askAgain(question);
  if (isNew("endings", JSON.stringify(endings), question, here))
    refill(byId("endings"), endings.map((ending) => html("tr", { "aria-current": isHere(ending) ? "true" : undefined },
      html("th", { scope: "row" }, button({}, () => open(ending.material), ending.material)), ...cellsOf(ending, open))));
  offer("solve-all", endings.some(isUnsolved) && (() => errand("endings-error", async (askFor) => {
    for (const { material } of endings.filter(isUnsolved)) {
      await askFor("board", { ...where, material });
      askAgain(question);
    }
  })));
  return {};
}
