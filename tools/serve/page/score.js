// The line as a score and a plot, stepping along it, and its download.
import { under } from "./api.js";
import { button, byId, html, isNew, offer, report } from "./dom.js";
import { errand, keepBoardInSight } from "./errands.js";
import { isMistake, lastChoice, steppedTo, withChoice, writeChoices } from "./line.js";
import { drawPlot } from "./plot.js";
import { readFen } from "./position.js";
import { retryFailures } from "./replies.js";
import { change } from "./view.js";
import { judgement, moveNumber } from "./words.js";

/** @type {Record<string, string | undefined>} */
const ENDS = { count: "the count runs out", repetition: "threefold repetition", stalemate: "stalemate" };

/** @param {Line} line */
function go(line, undoable = false) {
  change({ line }, undoable);
  keepBoardInSight();
}

/** A mistake is followed by the better move, which can be tried in its place.
 * @param {Line} line @param {Move[]} steps */
function drawScore(line, steps) {
  const start = readFen(line.start);
  byId("line").replaceChildren(...steps.flatMap((step, ply) => {
    const number = moveNumber(start, ply);
    const prefix = ply === 0 || number.endsWith(".") ? [html("span", { class: "number" }, number)] : [];
    const attributes = { tabindex: -1, "data-ply": ply + 1, class: isMistake(step) ? "mistake" : undefined };
    const nodes = [button(attributes, () => go(steppedTo(line, steps, ply + 1)), ...prefix, step.san + (step.mark ?? ""))];
    const { best, end } = step;
    if (best && isMistake(step))
      nodes.push(button({ tabindex: -1, class: "better", title: judgement(step) },
        () => go(withChoice({ ...line, steps, ply }, best), true), `(${best.san})`));
    if (end && ENDS[end] && end !== steps[ply - 1]?.end) nodes.push(html("span", { class: "muted" }, ` ${ENDS[end]} `));
    return nodes;
  }));
}

/** @param {number} ply */
function markPlace(ply) {
  for (const node of byId("line-box").querySelectorAll("[aria-current]")) node.removeAttribute("aria-current");
  for (const node of byId("line-box").querySelectorAll(`[data-ply="${ply}"]`)) node.setAttribute("aria-current", "step");
  const score = byId("line");
  const current = /** @type {HTMLElement | null} */ (score.querySelector("[aria-current]"));
  score.scrollTop = current ? current.offsetTop - score.clientHeight / 2 : 0;
}

/** A reviewed game keeps its own tags and comments. @param {Shown} shown */
const download = ({ view, line, review }) => errand("download-error", async (askFor) => {
  const rules = under(view.rules);
  const { text, name } = await (review
    ? askFor("review", { ...rules, position: review.pgn })
    : askFor("pgn", { ...rules, position: line.start, moves: writeChoices(line), drawn: 1 }));
  html("a", { href: URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" })), download: name }).click();
});

/** @param {Shown} shown */
function titleOf({ line, steps, review }) {
  if (review) return "The game";
  if (lastChoice(line) > 0) return steps.length > lastChoice(line) ? "Your moves, then best play" : "Your moves";
  return steps[0]?.outcome === "draw" ? "A testing line" : "Best line";
}

/** @param {Shown} shown */
export function showScore(shown) {
  const { view, line, steps, judged } = shown;
  byId("steps").hidden = view.tab !== "moves";
  byId("line-box").hidden = !steps.length;
  byId("line-title").textContent = titleOf(shown);
  offer("pgn", () => download(shown));
  report("line-error", judged.error?.message, retryFailures);
  const redrawn = isNew("score", line.start, writeChoices(line), view.rules, judged.value, steps.length);
  if (redrawn) {
    drawScore(line, steps);
    drawPlot(line, lastChoice(line) > 1 ? steps : [], (ply) => go(steppedTo(line, steps, ply)));
  }
  if (isNew("place", line) || redrawn) markPlace(line.ply);
  const last = steps[line.ply - 1];
  byId("line-note").textContent = last?.chosen && last.mark ? judgement(last) : "";
  byId("line-note").hidden = !steps.some((step) => step.chosen && step.mark);
  /** @param {string} id @param {number} ply */
  const offerStep = (id, ply) =>
    offer(id, ply !== line.ply && ply >= 0 && ply <= steps.length && (() => change({ line: steppedTo(line, steps, ply) })));
  offerStep("line-first", 0);
  offerStep("line-back", line.ply - 1);
  offerStep("line-next", line.ply + 1);
  offerStep("line-last", steps.length);
}

/** The left and right arrows step, unless a control has a use for them.
 * @param {KeyboardEvent} event */
export function stepByKey(event) {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const inField = event.target instanceof HTMLElement && event.target.matches("input:not([type]), textarea, select, dialog *");
  if (modified || inField || event.defaultPrevented || !byId("steps").offsetParent) return;
  if (event.key === "ArrowLeft") byId("line-back").click();
  if (event.key === "ArrowRight") byId("line-next").click();
}
