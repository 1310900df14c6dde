// The line as a score, and stepping along it.
import { address, under } from "./api.js";
import { button, byId, html, isNew, offer, report } from "./dom.js";
import { allSteps, costOf, isChoice, lastChoice, steppedTo, writeSteps } from "./line.js";
import { readFen } from "./position.js";
import { retryFailures } from "./replies.js";
import { change } from "./view.js";
import { moveNumber } from "./words.js";

/** @param {Step | Choice} step */
function mistakeMark(step) {
  const cost = isChoice(step) && costOf(step);
  return cost === "result" ? "??" : cost ? "?!" : "";
}

/** @param {Line} line @param {(Step | Choice)[]} steps */
function drawScore(line, steps) {
  const start = readFen(line.start);
  byId("line-title").textContent = steps.some(mistakeMark) ? "Your moves, then best play" : "Best line";
  byId("line").replaceChildren(...steps.map((step, ply) => {
    const number = moveNumber(start, ply);
    const prefix = ply === 0 || number.endsWith(".") ? [html("span", { class: "number" }, number)] : [];
    const stepHere = () => change({ line: steppedTo(line, steps, ply + 1) });
    return button({ tabindex: -1 }, stepHere, ...prefix, step.san + mistakeMark(step));
  }));
}

/** @param {number} ply */
function markPlace(ply) {
  const score = byId("line");
  const current = score.querySelectorAll("button")[ply - 1];
  score.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  score.scrollTop = current ? current.offsetTop - score.clientHeight / 2 : 0;
}

/** @param {Shown} shown */
export function showScore({ view, line, bestLine }) {
  byId("steps").hidden = view.tab !== "moves";
  const steps = allSteps(line, bestLine.value?.line);
  const chosen = writeSteps(line.steps.slice(0, lastChoice(line)));
  byId("line-box").hidden = !steps.length;
  byId("pgn").setAttribute("href", address("pgn", { ...under(view.rules), position: line.start, moves: chosen }));
  report("line-error", bestLine.error?.message, retryFailures);
  const redrawn = isNew("score", line.start, chosen, view.rules, bestLine.value, steps.length);
  if (redrawn) drawScore(line, steps);
  if (isNew("place", line) || redrawn) markPlace(line.ply);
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
  const inField = event.target instanceof HTMLElement && event.target.matches("input:not([type]), select, dialog *");
  if (modified || inField || event.defaultPrevented || !byId("steps").offsetParent) return;
  if (event.key === "ArrowLeft") byId("line-back").click();
  if (event.key === "ArrowRight") byId("line-next").click();
}
