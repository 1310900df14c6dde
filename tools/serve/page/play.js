// The Play tab: a game against the table. It ends only when the player ends it or starts another.
import { byId, html, isNew, offer, report } from "./dom.js";
import { costOf, fenAt, isChoice, lineFrom, moverOf, withChoice } from "./line.js";
import { movesBetween, movesFrom, readFen, squareName } from "./position.js";
import { playOneOf, preview } from "./stage.js";
import { change, currentView } from "./view.js";
import { SIDES, counted, moveNumber } from "./words.js";

const REPLY_MILLISECONDS = 250;

let replyTimer = 0;

/** @param {Game} game @param {Line} line */
const goOn = (game, line) => change({ game: { ...game, line }, rules: game.rules, line });

/** @param {Analysis} analysis */
const isOver = (analysis) => analysis.moves.length === 0 || analysis.insufficient_material;

/** The player's moves, each with its place in the line. @param {Game} game */
function turnsOf({ side, line }) {
  const first = moverOf(line, 0) === side ? 0 : 1;
  return line.steps.flatMap((move, ply) => (ply % 2 === first && isChoice(move) ? [{ move, ply }] : []));
}

/** @param {Game} game */
function takeBack(game) {
  const ply = turnsOf(game).at(-1)?.ply ?? 0;
  goOn(game, { ...game.line, steps: game.line.steps.slice(0, ply), ply });
}

/** @param {Choice} move */
function judgement(move) {
  const { san, best } = move;
  const cost = costOf(move);
  if (cost === 0) return `${san} is best.`;
  if (cost === "result") return `${san} gives up the ${best.outcome}. ${best.san} was best.`;
  return `${san} cost ${counted(cost, "move")}. ${best.san} was best.`;
}

/** @param {Game} game @param {Shown} shown */
function prospect(game, { position: { turn }, analysis: { value: analysis } }) {
  if (!analysis) return "";
  if (!isOver(analysis)) return turn === game.side ? "Your move." : "The table moves…";
  if (analysis.plies === null) return "The game is drawn.";
  const costs = turnsOf(game).map(({ move }) => costOf(move));
  if (costs.length === 0) return turn === game.side ? "You are mated." : "The table is mated.";
  const lost = costs.reduce((/** @type {number} */ sum, cost) => sum + (cost === "result" ? 0 : cost), 0);
  const record = costs.every((cost) => cost === 0) ? " Perfect play." : lost ? ` Mistakes cost ${counted(lost, "move")} in all.` : "";
  return `${turn === game.side ? "You are mated" : "You gave mate"} after ${counted(costs.length, "move")}.${record}`;
}

/** @param {Game} game */
function listTurns(game) {
  const start = readFen(game.line.start);
  byId("game").replaceChildren(...turnsOf(game).map(({ move, ply }) => {
    const cost = costOf(move);
    const note = cost === "result" ? "changed the result" : cost ? `cost ${counted(cost, "move")}` : "best";
    return html("li", {},
      html("span", {}, html("span", { class: "number" }, moveNumber(start, ply)), ` ${move.san}`),
      html("span", {}, game.line.steps[ply + 1]?.san ?? ""),
      html("span", { class: cost ? "mistake" : "muted" }, note));
  }));
  byId("game").scrollTop = byId("game").scrollHeight;
}

/** @param {string[]} lines */
function coach(lines, mistake = false) {
  if (isNew("coach", lines.join())) byId("coach").replaceChildren(...lines.map((line) => html("p", {}, line)));
  byId("coach").classList.toggle("mistake", mistake);
}

/** Returns its first line, to go under the board, where a phone keeps it in sight.
 * @param {Game} game @param {Shown} shown */
function comment(game, shown) {
  const last = turnsOf(game).at(-1)?.move;
  const reply = shown.position.turn === game.side && game.line.steps.at(-1);
  const first = last ? judgement(last) : `You play ${SIDES[game.side]}.`;
  coach([first, `${reply ? `The table played ${reply.san}. ` : ""}${prospect(game, shown)}`], Boolean(last && costOf(last)));
  return first;
}

/** @param {Game} game @param {Move} best */
function scheduleReply(game, best) {
  clearTimeout(replyTimer);
  replyTimer = setTimeout(() => {
    const { tab, line, game: current } = currentView();
    if (tab === "play" && current === game && line === game.line) goOn(game, withChoice(line, best, best));
  }, REPLY_MILLISECONDS);
}

/** @param {Game} game @param {Shown} shown @returns {Scene} */
function showGame(game, shown) {
  const analysis = shown.analysis.value;
  const legal = analysis && !isOver(analysis) ? analysis.moves : [];
  const moves = shown.position.turn === game.side ? legal : [];
  if (legal.length && !moves.length) scheduleReply(game, legal[0]);
  offer("take-back", turnsOf(game).length > 0 && (() => takeBack(game)));
  offer("play-again", game.line.steps.length > 0 && (() => goOn(game, lineFrom(game.line.start))));
  offer("end-game", () => change({ game: undefined }));
  offer("hint", moves.length > 0 && (() => {
    preview(moves[0]);
    byId("readout").textContent = `Try ${moves[0].san}.`;
  }));
  return {
    advice: comment(game, shown),
    targets: (piece) => movesFrom(moves, piece).map((move) => move.to),
    drop(piece, square) {
      const found = movesBetween(moves, piece, square);
      if (found.length) return playOneOf(shown, found, (move) => goOn(game, withChoice(game.line, move, moves[0])));
      report("board-error", moves.length ? `You cannot play ${squareName(piece)} to ${squareName(square)} here` : "It is not your move");
      return false;
    },
  };
}

/** @param {Shown} shown @returns {Scene} */
function offerGame({ view: { game, rules }, line, analysis: { value: analysis } }) {
  for (const side of /** @type {Colour[]} */ (["w", "b"])) {
    const start = lineFrom(fenAt(line));
    offer(`play-${side}`, analysis && !isOver(analysis) && (() => goOn({ side, rules, line: start }, start)));
  }
  byId("resume").hidden = !game;
  offer("resume", game && (() => goOn(game, game.line)));
  coach(game
    ? [`Your game as ${SIDES[game.side]} waits, after ${counted(turnsOf(game).length, "move")}.`, "Resume it, or start another from this position in its place."]
    : ["Set up a position and choose your side.", "The table plays perfectly, and says what each mistake costs."]);
  return {};
}

/** @param {Shown} shown @returns {Scene} */
export function showPlay(shown) {
  const { game } = shown;
  byId("game-start").hidden = Boolean(game);
  byId("game-end").hidden = byId("game").hidden = !game;
  if (game && isNew("game", game)) listTurns(game);
  return game ? showGame(game, shown) : offerGame(shown);
}
