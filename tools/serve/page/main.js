// The explorer. Every control changes the view, and every change of view comes through `show`.
import { Refusal, ask } from "./api.js";
import { ARROWS, byId, inputById, onChoice, reportingTo } from "./dom.js";
import { markBoard, startGrid } from "./grid.js";
import { showHeat } from "./heat.js";
import { showHistogram } from "./histogram.js";
import { followLine, stepByKey } from "./line.js";
import { showMoves } from "./moves.js";
import { showPlay } from "./play.js";
import { listenToSetup, openBoard, showSetup } from "./setup.js";
import { announce, showVerdict } from "./verdict.js";
import { TABS, amend, currentView, watchView } from "./view.js";

/** @type {Record<string, (shown: Shown) => void>} */
const SHOW_TAB = { moves: showMoves, heat: showHeat, play: showPlay };

/** @param {View} view */
function showControls(view) {
  for (const tab of TABS) {
    byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === view.tab));
    byId(`tab-${tab}`).tabIndex = tab === view.tab ? 0 : -1;
    byId(`${tab}-panel`).hidden = tab !== view.tab;
  }
  byId("flip").setAttribute("aria-pressed", String(view.flipped));
  for (const message of document.querySelectorAll("main .error, header .error")) message.textContent = "";
  followLine(view.fen);
}

/** @param {Shown} shown */
function showPosition(shown) {
  const { files, ranks } = shown.position;
  document.title = `${files}×${ranks}: ${byId("headline").textContent} · mntb`;
  showSetup(shown.position);
  SHOW_TAB[shown.view.tab](shown);
  showHistogram(shown);
  markBoard(`${files}x${ranks}`);
}

/** A position without a value still goes on the board, where the user can mend it.
 * @param {View} view @param {AbortSignal} signal */
async function analyse(view, signal) {
  try {
    /** @type {Analysis} */
    const analysis = await ask("position", { position: view.fen }, signal, (position) => {
      announce("Solving this board…", "It is solved once, and then every position is instant.");
      showPosition({ view, position, signal });
    });
    showVerdict(analysis, view.game);
    showPosition({ view, position: analysis.position, analysis, signal });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    announce("No verdict", error.message);
    if (error.position) showPosition({ view, position: error.position, signal });
    else inputById("paste").value = view.fen;
    throw error;
  }
}

/** @param {View} view @param {AbortSignal} signal */
function show(view, signal) {
  showControls(view);
  const board = new URLSearchParams(location.search).get("board") ?? "8x8";
  reportingTo("board-error", () => (view.fen ? analyse(view, signal) : openBoard(board)));
}

function listenToTabs() {
  for (const [index, tab] of TABS.entries()) {
    byId(`tab-${tab}`).onclick = () => amend({ tab });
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
onChoice("heat-piece", (piece) => amend({ piece }));
byId("flip").onclick = () => amend({ flipped: !currentView().flipped });
addEventListener("keydown", stepByKey);
watchView(show);
startGrid();
