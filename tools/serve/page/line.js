// The best line. It stays as it is while the user steps along it.
import { address, ask } from "./api.js";
import { byId, html, offer, reportingTo } from "./dom.js";
import { goTo } from "./view.js";
import { moveNumber } from "./words.js";

/** @type {{fens: string[], steps: Step[]}} */
let line = { fens: [], steps: [] };

/** @param {number} ply */
const stepTo = (ply) => goTo(line.fens[ply], line.steps[ply - 1]);

/** @param {Position} start @param {Step[]} steps */
function setLine(start, steps) {
  line = { fens: [start.fen, ...steps.map((step) => step.fen)], steps };
  byId("pgn").setAttribute("href", address("pgn", { position: start.fen }));
  byId("line").replaceChildren(...steps.map((step, ply) => {
    const number = moveNumber(start, ply);
    const prefix = ply === 0 || number.endsWith(".") ? [html("span", { class: "number" }, number)] : [];
    const button = html("button", { tabindex: -1 }, ...prefix, step.san);
    button.onclick = () => stepTo(ply + 1);
    return button;
  }));
}

/** @param {number} ply how many of the line's have been played */
function markPlace(ply) {
  const score = byId("line");
  const current = score.querySelectorAll("button")[ply - 1];
  score.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  score.scrollTop = current ? current.offsetTop - score.clientHeight / 2 : 0;
  const end = line.steps.length;
  offer("line-first", ply > 0 && (() => stepTo(0)));
  offer("line-back", ply > 0 && (() => stepTo(ply - 1)));
  offer("line-next", ply < end && (() => stepTo(ply + 1)));
  offer("line-last", ply < end && (() => stepTo(end)));
}

/** Moves the line's mark before the server answers, so that quick steps add up.
 * @param {string} fen */
export function followLine(fen) {
  if (line.fens.includes(fen)) markPlace(line.fens.indexOf(fen));
}

/** @param {Shown} shown */
export function showLine({ position, analysis, signal }) {
  return reportingTo("line-error", async () => {
    const known = line.fens.includes(position.fen);
    byId("line-box").hidden = !known && !analysis?.plies;
    if (!known && analysis?.plies)
      setLine(position, (await ask("line", { position: position.fen }, signal)).line);
    followLine(position.fen);
  });
}

/** The left and right arrows step, unless a control has a use for them.
 * @param {KeyboardEvent} event */
export function stepByKey(event) {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || event.defaultPrevented || event.target instanceof HTMLInputElement) return;
  if (!byId("line-box").offsetParent) return;
  if (event.key === "ArrowLeft") byId("line-back").click();
  if (event.key === "ArrowRight") byId("line-next").click();
}
