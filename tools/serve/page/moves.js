// The Moves tab: every legal move, grouped by its value.
import { button, byId, html, inputById, isNew, refill } from "./dom.js";
import { allSteps, steppedTo, withChoice } from "./line.js";
import { movesBetween, movesFrom, sameSquare } from "./position.js";
import { playOneOf, preview } from "./stage.js";
import { change, place } from "./view.js";
import { counted, moveWords, movesIn } from "./words.js";

const LONGEST_RUN = 12;
const FOLDED_RUN = 7;

/** @param {Move} move @param {Move} best */
function gradeOf(move, best) {
  if (move.outcome !== best.outcome) return "worse";
  return move.plies === best.plies ? "best" : "slower";
}

/** The line's own next move keeps the line. @param {Shown} shown @param {Move} move @param {Move} best */
function play({ line, bestLine }, move, best) {
  const steps = allSteps(line, bestLine.value?.line);
  const isNext = steps[line.ply]?.uci === move.uci;
  change({ line: isNext ? steppedTo(line, steps, line.ply + 1) : withChoice(line, move, best) }, true);
}

/** A long run of equal moves is folded, so that the worse ones stay in sight.
 * @param {Move[]} equals @param {(move: Move) => void} onPlay */
function moveButtons(equals, onPlay) {
  const buttons = equals.map((move) => {
    const node = button({}, () => onPlay(move), move.san);
    node.onpointerenter = node.onfocus = () => preview(move);
    node.onpointerleave = node.onblur = () => preview();
    return node;
  });
  if (buttons.length <= LONGEST_RUN) return buttons;
  const folded = buttons.splice(FOLDED_RUN);
  const more = button({ class: "more" }, () => {
    more.replaceWith(...folded);
    folded[0].focus();
  }, `${folded.length} more`);
  return [...buttons, more];
}

/** @param {Move[]} moves best first @param {(move: Move) => void} onPlay */
function listMoves(moves, onPlay) {
  const rows = [...new Set(moves.map((move) => move.plies))].map((plies) => {
    const equals = moves.filter((move) => move.plies === plies);
    const length = plies === null ? [] : [html("small", {}, counted(plies, "ply", "plies"))];
    return html("li", { class: gradeOf(equals[0], moves[0]) },
      html("span", { class: "value" }, moveWords(equals[0]), ...length),
      html("span", { class: "group" }, ...moveButtons(equals, onPlay)));
  });
  refill(byId("moves"), rows);
  byId("moves").scrollTop = 0;
}

/** Promotions share a square, which shows the best of them.
 * @param {Move[]} moves of one piece @param {Move} best @returns {Target[]} */
const targetsOf = (moves, best) =>
  moves.filter((move, index) => moves.findIndex((other) => sameSquare(other.to, move.to)) === index).map((move) =>
    ({ ...move.to, kind: gradeOf(move, best), label: move.plies === null ? "=" : String(movesIn(move.plies)) }));

/** The list outlives a redrawing, so its buttons play through this. @type {(move: Move) => void} */
let playShown;

/** @param {Shown} shown @returns {Scene} */
export function showMoves(shown) {
  const { line, bestLine, analysis: { value: analysis } } = shown;
  const moves = analysis?.moves ?? [];
  playShown = (move) => play(shown, move, moves[0]);
  byId("moves-title").textContent = analysis ? counted(moves.length, "legal move") : "Legal moves";
  if (isNew("moves", analysis)) listMoves(moves, (move) => playShown(move));
  if (!analysis) return {};
  const playable = () => (inputById("free").checked ? [] : moves);
  return {
    advice: "Drag or tap a piece to move it, or to place it.",
    suggested: allSteps(line, bestLine.value?.line)[line.ply] ?? moves[0],
    targets: (piece) => targetsOf(movesFrom(playable(), piece), moves[0]),
    drop(piece, square) {
      const found = movesBetween(playable(), piece, square);
      if (found.length) return playOneOf(shown, found, playShown);
      place(piece, square);
      return true;
    },
  };
}
