// Reviewing a game from PGN. The game stays at hand while the user tries other moves.
import { Refusal, sentence, under } from "./api.js";
import { byId, html, inputById, isNew, offer } from "./dom.js";
import { errand, keepBoardInSight, returnToBoard } from "./errands.js";
import { changesResult, isKnown, lineFrom, moverOf } from "./line.js";
import { change, currentView } from "./view.js";
import { SIDES, counted } from "./words.js";

/** Shows a game at the first position that a table answers. If the source has no game, it
 * returns the text of its first position.
 * @param {import("./errands.js").Ask} askFor @param {string | Blob} source @param {string} [game] its number
 * @returns {Promise<string | undefined>} */
export async function openGame(askFor, source, game) {
  const { rules: own } = currentView();
  const read = (/** @type {Query} */ rules) =>
    (source instanceof Blob ? askFor("game", { ...rules, game }, source) : askFor("game", { ...rules, game, position: source }));
  /** @type {GameReading} */
  const reading = await read(under(own)).catch((error) => {
    if (!(error instanceof Refusal && (own.variant || own.fairy))) throw error;
    return read({}); // the game may be of other rules than those on show
  });
  if (!reading.position) return reading.text ?? "";
  const { rules, steps, first, pgn, titles, number, fault } = reading;
  const warning = fault ? `The game is shown as far as a fault: ${fault}` : reading.warning;
  const line = { ...lineFrom(reading.position.fen), steps, ply: first };
  const review = steps.length || titles.length > 1 ? { source, titles, number, pgn, warning, rules, line } : undefined;
  change({ review, rules, line, failure: undefined, tab: "moves", piece: "" }, true);
  returnToBoard();
  return undefined;
}

/** @param {Line} line @param {Move[]} steps judged */
function summary(line, steps) {
  if (!steps.some(isKnown)) return "No table answers a position of this game.";
  return /** @type {Colour[]} */ (["w", "b"]).map((side) => {
    const moves = steps.filter((_, ply) => moverOf(line, ply) === side);
    const lost = moves.filter(changesResult).length;
    const cost = moves.reduce((sum, move) => sum + (move.cost ?? 0), 0);
    const faults = [lost && counted(lost, "result"), cost && counted(cost, "move")].filter(Boolean).join(" and ");
    return `${SIDES[side]} ${faults ? `lost ${faults}` : "made no mistake"}.`;
  }).join(" ");
}

/** @param {Shown} shown */
export function showReview({ view, review, line, steps, judged }) {
  const kept = view.review;
  byId("review").hidden = !kept;
  if (!kept) return;
  const games = byId("review-games");
  games.hidden = kept.titles.length < 2 || !kept.source;
  byId("review-title").hidden = !games.hidden;
  if (isNew("review", kept)) {
    byId("review-title").textContent = kept.titles[kept.number - 1];
    games.replaceChildren(...kept.titles.map((title, index) => html("option", { value: index + 1 }, `${index + 1}. ${title}`)));
    inputById("review-games").value = String(kept.number);
    games.onchange = () => errand("review-error", async (askFor) => {
      await openGame(askFor, kept.source ?? "", inputById("review-games").value);
    }).then(() => (inputById("review-games").value = String(currentView().review?.number)));
  }
  const words = review ? [kept.warning && `${sentence(kept.warning)}.`, judged.value && summary(line, steps)] : [];
  byId("review-summary").textContent = words.filter(Boolean).join(" ");
  byId("review-return").hidden = Boolean(review);
  offer("review-close", () => change({ review: undefined }));
  offer("review-return", () => {
    const parting = kept.line.steps.findIndex((step, ply) => step.uci !== line.steps[ply]?.uci);
    const ply = line.start === kept.line.start && parting >= 0 ? parting : kept.line.ply;
    change({ rules: kept.rules, line: { ...kept.line, ply } }, true);
    keepBoardInSight();
  });
}
