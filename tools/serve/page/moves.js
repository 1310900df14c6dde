// The Moves tab: every legal move, grouped by its value.
import { byId, html, inputById, refill } from "./dom.js";
import { showLine } from "./line.js";
import { moveBetween, movesFrom, place } from "./position.js";
import { stage } from "./stage.js";
import { goTo } from "./view.js";
import { counted, movesIn } from "./words.js";

const LONGEST_RUN = 12;
const FOLDED_RUN = 7;

/** @param {Move} move @param {Move} best */
function gradeOf(move, best) {
  if (move.outcome !== best.outcome) return "worse";
  return move.plies === best.plies ? "best" : "slower";
}

/** @param {Move} move */
function valueLabel({ outcome, plies }) {
  if (plies === null) return ["Draw"];
  const words = `${outcome === "win" ? "Mate" : "Mated"} in ${movesIn(plies)}`;
  return [words, html("small", {}, counted(plies, "ply", "plies"))];
}

/** @typedef {(move?: Move) => void} Preview */

/** A long run of equal moves is folded, so that the worse ones stay in sight.
 * @param {Move[]} equals @param {Preview} preview */
function moveButtons(equals, preview) {
  const buttons = equals.map((move) => {
    const button = html("button", {}, move.san);
    button.onclick = () => goTo(move.fen, move);
    button.onpointerenter = button.onfocus = () => preview(move);
    button.onpointerleave = button.onblur = () => preview();
    return button;
  });
  if (buttons.length <= LONGEST_RUN) return buttons;
  const folded = buttons.splice(FOLDED_RUN);
  const more = html("button", { class: "more" }, `${folded.length} more`);
  more.onclick = () => {
    more.replaceWith(...folded);
    folded[0].focus();
  };
  return [...buttons, more];
}

/** @param {Move[]} moves best first @param {Preview} preview */
function listMoves(moves, preview) {
  const rows = [...new Set(moves.map((move) => move.plies))].map((plies) => {
    const equals = moves.filter((move) => move.plies === plies);
    return html("li", { class: gradeOf(equals[0], moves[0]) },
      html("span", { class: "value" }, ...valueLabel(equals[0])),
      html("span", { class: "group" }, ...moveButtons(equals, preview)));
  });
  refill(byId("moves"), rows);
  byId("moves").scrollTop = 0;
}

/** @param {Position} position @param {Move[]} moves @returns {Scene} */
function sceneFor(position, moves) {
  const playable = () => (inputById("free").checked ? [] : moves);
  return {
    advice: "Drag or tap a piece to move it, or to place it.",
    targets: (piece) =>
      movesFrom(playable(), piece).map((move) => ({
        ...move.to,
        kind: gradeOf(move, moves[0]),
        label: move.plies === null ? "=" : String(movesIn(move.plies)),
      })),
    drop(piece, square) {
      const move = moveBetween(playable(), piece, square);
      if (move) goTo(move.fen, move);
      else place(position, piece, square);
    },
  };
}

/** @param {Shown} shown */
export function showMoves(shown) {
  const moves = shown.analysis?.moves ?? [];
  const board = stage(shown, shown.analysis && sceneFor(shown.position, moves));
  byId("moves-title").textContent = moves.length ? counted(moves.length, "legal move") : "No moves";
  listMoves(moves, (move) => board.suggest(move ?? moves[0]));
  board.suggest(moves[0]);
  showLine(shown);
}
