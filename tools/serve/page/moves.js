// The Moves tab: every legal move, grouped by its value.
import { factsOf, fetchMoves } from "./api.js";
import { button, byId, html, inputById, isNew, refill } from "./dom.js";
import { keepBoardInSight } from "./errands.js";
import { changesResult, fenAt, isKnown, isMistake, steppedTo, withChoice } from "./line.js";
import { movesBetween, movesFrom, sameSquare } from "./position.js";
import { playOneOf, preview } from "./stage.js";
import { change, currentView, place } from "./view.js";
import { RESULTS, counted, moveWords, movesIn } from "./words.js";

const LONGEST_RUN = 12;
const FOLDED_RUN = 7;

/** @param {Move} move */
function gradeOf(move) {
  if (!isKnown(move)) return "unknown";
  return changesResult(move) ? "worse" : move.mark === "?!" ? "slower" : "best";
}

/** The line's own next move keeps the line. @param {Shown} shown @param {Move} move */
function play({ line, steps }, move) {
  const isNext = steps[line.ply]?.uci === move.uci;
  change({ line: isNext ? steppedTo(line, steps, line.ply + 1) : withChoice(line, move) }, true);
  keepBoardInSight();
}

/** Drags that came before the server had listed the legal moves: the line before them, and the one
 * that placing their pieces gave. @type {{before: Line, paths: Path[], placed?: Line} | undefined} */
let unsure;

/** The piece is placed at once. If all such drags turn out to be legal, they become moves.
 * @param {Shown} shown @param {Path} path */
async function dropUnsure({ view, line }, path) {
  const earlier = unsure?.placed === line ? unsure : { before: line, paths: [] };
  place(path.from, path.to);
  const drags = (unsure = { before: earlier.before, paths: [...earlier.paths, path], placed: currentView().line });
  let played = drags.before;
  for (const { from, to } of drags.paths) {
    const [move] = movesBetween(await fetchMoves(view.rules, fenAt(played)), from, to);
    if (!move) return;
    played = withChoice(played, move);
  }
  if (currentView().line === drags.placed) change({ line: played });
}

/** A long run of equal moves is folded, so that the worse ones stay in sight.
 * @param {Move[]} equals @param {(move: Move) => void} onPlay */
function moveButtons(equals, onPlay) {
  const buttons = equals.map((move) => {
    const title = move.dtz ? `Distance to zeroing: ${counted(Math.abs(move.dtz), "ply", "plies")}` : undefined;
    const node = button({ title }, () => onPlay(move), move.san + (move.mark === "!" ? "!" : ""));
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

/** The small print of a row. @param {Move} move @param {boolean} byDtz whether the DTZ orders the moves */
function notesOf({ plies, dtz, result }, byDtz) {
  const notes = result === "cursed-win" || result === "blessed-loss" ? [RESULTS[result]] : [];
  if (byDtz && dtz) notes.push(`zeroing in ${counted(Math.abs(dtz), "ply", "plies")}`);
  else if (plies) notes.push(counted(plies, "ply", "plies"));
  return notes;
}

/** @param {Move[]} moves best first @param {boolean} byDtz @param {(move: Move) => void} onPlay */
function listMoves(moves, byDtz, onPlay) {
  /** @type {Map<string, Move[]>} */
  const rows = new Map();
  for (const move of moves) {
    const label = [gradeOf(move), moveWords(move), ...notesOf(move, byDtz)].join();
    rows.get(label)?.push(move) ?? rows.set(label, [move]);
  }
  refill(byId("moves"), [...rows.values()].map((equals) => html("li", { class: gradeOf(equals[0]) },
    html("span", { class: "value" }, moveWords(equals[0]), ...notesOf(equals[0], byDtz).map((note) => html("small", {}, note))),
    html("span", { class: "group" }, ...moveButtons(equals, onPlay)))));
  byId("moves").scrollTop = 0;
}

/** "21 legal moves, of which 2 keep the win" @param {Move[]} moves */
function titleOf(moves) {
  const result = moves[0]?.result;
  const keeping = moves.filter((move) => move.result === result).length;
  const isAtStake = keeping < moves.length && moves.every((move) => move.result !== "unknown");
  const share = result && isAtStake ? `; ${keeping} keep${keeping > 1 ? "" : "s"} the ${RESULTS[result]}` : "";
  return counted(moves.length, "legal move") + share;
}

/** Promotions share a square, which shows the best of them.
 * @param {Move[]} moves of one piece @returns {Target[]} */
const targetsOf = (moves) =>
  moves.filter((move, index) => moves.findIndex((other) => sameSquare(other.to, move.to)) === index).map((move) =>
    ({ ...move.to, kind: gradeOf(move), label: move.outcome === "draw" ? "=" : move.plies ? String(movesIn(move.plies)) : "" }));

/** Of equally good moves, the line's own. @param {Move | undefined} next @param {Move[]} moves */
function bestOf(next, moves) {
  const listed = moves.find((move) => move.uci === next?.uci);
  return [listed, moves[0]].find((move) => move && isKnown(move) && !isMistake(move));
}

/** The list outlives a redrawing, so its buttons play through this. @type {(move: Move) => void} */
let playShown;

/** @param {Shown} shown @returns {Scene} */
export function showMoves(shown) {
  const { line, steps, analysis } = shown;
  const { moves, by_dtz: byDtz = false } = factsOf(analysis);
  playShown = (move) => play(shown, move);
  byId("moves-title").textContent = moves ? titleOf(moves) : "Legal moves";
  if (isNew("moves", analysis.value ?? analysis.error, Boolean(moves), fenAt(line)))
    listMoves(moves ?? [], byDtz, (move) => playShown(move));
  const playable = () => (inputById("free").checked ? [] : moves);
  return {
    advice: "Drag or tap a piece to move it, or to place it.",
    suggested: bestOf(steps[line.ply], moves ?? []),
    targets: (piece) => targetsOf(movesFrom(playable() ?? [], piece)),
    drop(piece, square) {
      const found = movesBetween(playable() ?? [], piece, square);
      if (found.length) return playOneOf(shown, found, playShown);
      if (playable()) place(piece, square);
      else dropUnsure(shown, { from: piece, to: square });
      return true;
    },
  };
}
