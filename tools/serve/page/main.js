// The explorer. A control changes the view (view.js); the view's questions go to the server
// (replies.js); and the whole page is drawn from those two, and from nothing else.
import { address, under } from "./api.js";
import { listenToClock, showClock } from "./clock.js";
import { ARROWS, byId, guardDoubleClicks, isNew, report } from "./dom.js";
import { endingsQuestion, showEndings } from "./endings.js";
import { listenToErrands, openAddress } from "./errands.js";
import { markBoard, startGrid } from "./grid.js";
import { heatPiece, showHeat } from "./heat.js";
import { showHistogram } from "./histogram.js";
import { fenAt, lastChoice, sameMoves, writeChoices } from "./line.js";
import { showMoves } from "./moves.js";
import { showPlay } from "./play.js";
import { boardName, materialOf, readFen, squareName } from "./position.js";
import { survey, watchReplies } from "./replies.js";
import { showReview } from "./review.js";
import { showScore, stepByKey } from "./score.js";
import { listenToSetup, showSetup } from "./setup.js";
import { stage } from "./stage.js";
import { listenToVariants, showVariant } from "./variants.js";
import { showFailure, showVerdict } from "./verdict.js";
import { TABS, cancelLink, change, currentView, watchView } from "./view.js";

/** The old picture stays this long for the replies, so that quick ones cause no flicker. */
const GRACE_MILLISECONDS = 80;

/** @type {Record<string, (shown: Shown) => Scene>} */
const SHOW_TAB = { moves: showMoves, heat: showHeat, play: showPlay, endings: showEndings };

let graceTimer = 0;

/** The other questions wait for the verdict, which has the tables solved.
 * @param {import("./replies.js").LookUp} lookUp @returns {Shown | undefined} */
function gather(lookUp) {
  const view = currentView();
  const { line, tab } = view;
  if (!line) return undefined;
  const position = readFen(fenAt(line));
  const rules = under(view.rules);
  const analysis = lookUp(address("position", { ...rules, position: position.fen }));
  const hasDistances = analysis.value?.has_dtm_table === true;
  const ending = { ...rules, board: boardName(position), material: materialOf(position, view.rules) };
  const piece = tab === "heat" && heatPiece(view, position);
  const game = tab === "play" && view.game?.line === line ? view.game : undefined;
  const review = view.review && sameMoves(view.review.line, line) ? view.review : undefined;
  const moves = writeChoices(line);
  const wholeLine = address("line", { ...rules, position: line.start, moves, drawn: review ? undefined : 1 });
  const judged = tab === "moves" || game ? lookUp(wholeLine, Boolean(analysis.value ?? (moves && analysis.error?.reply.moves))) : {};
  /** @type {Move[]} */
  const steps = judged.value?.line ?? line.steps;
  return {
    view,
    line,
    position,
    game,
    review,
    analysis,
    judged,
    steps: review?.line.steps.length ? steps.slice(0, lastChoice(line)) : steps,
    heat: piece ? lookUp(address("heat", { ...rules, position: position.fen, piece: squareName(piece) })) : {},
    statistics: lookUp(address("board", { ...ending, rule: undefined }), hasDistances && position.pieces.length > 2),
    endings: tab === "endings" ? lookUp(endingsQuestion(view.rules, position)) : {},
  };
}

/** @param {View} view */
function showControls(view) {
  for (const tab of TABS) {
    byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === view.tab));
    byId(`tab-${tab}`).tabIndex = tab === view.tab ? 0 : -1;
    byId(`${tab}-panel`).hidden = tab !== view.tab;
  }
  byId("flip").setAttribute("aria-pressed", String(view.flipped));
  document.body.classList.toggle("empty", !view.line);
  if (isNew("errors", view.line)) for (const { id } of document.querySelectorAll(".error.passing")) report(id, "");
}

/** @param {Shown | undefined} shown */
function draw(shown) {
  clearTimeout(graceTimer);
  graceTimer = 0;
  const view = currentView();
  showControls(view);
  showVariant(view.rules);
  showSetup(shown);
  showClock(shown);
  markBoard(shown ? boardName(shown.position) : "");
  if (shown) {
    showVerdict(shown);
    showScore(shown);
    showReview(shown);
    stage(shown, SHOW_TAB[view.tab](shown));
    showHistogram(shown);
  } else showFailure(view.failure);
  const size = shown ? `${shown.position.files}×${shown.position.ranks}: ` : "";
  document.title = `${size}${byId("headline").textContent} · mntb`;
}

const drawNow = () => draw(survey(gather).result);

function refresh() {
  const { result, complete } = survey(gather);
  if (complete && (result || currentView().failure)) draw(result);
  else graceTimer ||= setTimeout(drawNow, GRACE_MILLISECONDS);
}

function listenToTabs() {
  for (const [index, tab] of TABS.entries()) {
    byId(`tab-${tab}`).onclick = (event) => {
      if (event.detail) byId(`tab-${tab}`).blur(); // after a click, the arrow keys are the line's
      change({ tab });
      drawNow();
    };
    byId(`tab-${tab}`).onkeydown = (event) => {
      const step = !event.altKey && ARROWS[event.key]?.[0];
      if (!step) return;
      event.preventDefault();
      const next = byId(`tab-${TABS.at((index + step) % TABS.length)}`);
      next.focus();
      next.click();
    };
  }
}

listenToTabs();
listenToSetup();
listenToClock();
guardDoubleClicks();
listenToVariants();
listenToErrands();
byId("flip").onclick = () => change({ flipped: !currentView().flipped });
// A gesture acts on what is drawn, so that must be the view as it is now.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => graceTimer && drawNow(), true);
addEventListener("keydown", stepByKey);
addEventListener("popstate", () => {
  cancelLink();
  openAddress();
});
watchView(refresh);
watchReplies(refresh);
openAddress();
startGrid();
