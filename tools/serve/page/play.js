// The Play tab: a game against the table. Each of the player's moves is one step of the history.
import { byId, html, offer, reportingTo } from "./dom.js";
import { colourOf, moveBetween, movesFrom, squareName } from "./position.js";
import { stage } from "./stage.js";
import { amend, go } from "./view.js";
import { SIDES, counted, kindOf, moveNumber } from "./words.js";

const REPLY_MILLISECONDS = 250;

/** @param {Move} move @param {Move} best @returns {Turn["cost"]} */
function costOf(move, best) {
  if (move.outcome !== best.outcome) return "result";
  return Math.abs((move.plies ?? 0) - (best.plies ?? 0)) / 2;
}

/** @param {Game} game @param {Move} move @param {Partial<Game>} changes @returns {Partial<View>} */
const after = (game, { fen, from, to }, changes) =>
  ({ fen, last: { from, to }, game: { ...game, plies: game.plies + 1, ...changes } });

/** @param {Game} game @param {Analysis} analysis @param {Move} move */
function playOwn(game, { position, moves: [best] }, move) {
  const turn = { label: moveNumber(position, 0), san: move.san, best: best.san, cost: costOf(move, best) };
  go(after(game, move, { turns: [...game.turns, turn] }));
}

/** @param {Game} game @param {Move} move */
function playReply(game, move) {
  const last = game.turns.at(-1);
  const turns = last ? [...game.turns.slice(0, -1), { ...last, reply: move.san }] : [];
  amend(after(game, move, last ? { turns } : { opening: move.san }));
}

/** A bare king has only a draw to lose. @param {Turn} turn @param {boolean} attacking */
function judgement({ san, best, cost }, attacking) {
  if (cost === 0) return `${san} is best.`;
  if (cost === "result") return `${san} gives up the ${attacking ? "win" : "draw"}. ${best} was best.`;
  return `${san} cost ${counted(cost, "move")}. ${best} was best.`;
}

/** @param {Game} game @param {Analysis} analysis */
function prospect(game, analysis) {
  if (!isOver(analysis)) return analysis.position.turn === game.side ? "Your move." : "The table moves…";
  if (analysis.plies === null) return "The game is drawn.";
  const ending = analysis.position.turn === game.side ? "You are mated" : "You gave mate";
  const lost = game.turns.reduce((sum, { cost }) => sum + (cost === "result" ? 0 : cost), 0);
  const perfect = game.turns.every(({ cost }) => cost === 0);
  const record = perfect ? " Perfect play." : lost ? ` Mistakes cost ${counted(lost, "move")} in all.` : "";
  return `${ending} after ${counted(game.turns.length, "move")}.${record}`;
}

/** @param {Analysis} analysis */
const isOver = (analysis) => analysis.moves.length === 0 || analysis.insufficient_material;

/** @param {Turn} turn */
function turnItem({ label, san, cost, reply }) {
  const note = cost === "result" ? "changed the result" : cost ? `cost ${counted(cost, "move")}` : "best";
  return html("li", {},
    html("span", {}, html("span", { class: "number" }, label), ` ${san}`),
    html("span", {}, reply ?? ""),
    html("span", { class: cost ? "mistake" : "muted" }, note));
}

/** @param {string[]} lines @param {Turn[]} turns */
function coach(lines, turns = []) {
  byId("coach").replaceChildren(...lines.map((line) => html("p", {}, line)));
  byId("coach").classList.toggle("mistake", Boolean(turns.at(-1)?.cost));
  byId("game").replaceChildren(...turns.map(turnItem));
  byId("game").scrollTop = byId("game").scrollHeight;
}

/** Returns its first line, to go under the board, where a phone keeps it in sight.
 * @param {Game} game @param {Analysis} analysis */
function comment(game, analysis) {
  const last = game.turns.at(-1);
  const hasRook = analysis.position.pieces.some((p) => kindOf(p) === "rook" && colourOf(p) === game.side);
  const reply = last ? last.reply : game.opening;
  const first = last ? judgement(last, hasRook || analysis.plies === null) : `You play ${SIDES[game.side]}.`;
  coach([first, `${reply ? `The table played ${reply}. ` : ""}${prospect(game, analysis)}`], game.turns);
  return first;
}

/** @param {Shown} shown @param {Game} game @param {Analysis} analysis */
function continueGame(shown, game, analysis) {
  const live = !isOver(analysis);
  const moves = live && analysis.position.turn === game.side ? analysis.moves : [];
  const board = stage(shown, {
    advice: comment(game, analysis),
    targets: (piece) => movesFrom(moves, piece).map((move) => move.to),
    drop: (piece, square) => reportingTo("board-error", () => {
      const move = moveBetween(moves, piece, square);
      if (!move) throw new Error(`You cannot play ${squareName(piece)} to ${squareName(square)} here`);
      playOwn(game, analysis, move);
    }),
  });
  offer("hint", moves.length > 0 && (() => {
    board.lift();
    board.suggest(moves[0]);
    byId("readout").textContent = `Try ${moves[0].san}.`;
  }));
  if (live && !moves.length)
    setTimeout(() => shown.signal.aborted || playReply(game, analysis.moves[0]), REPLY_MILLISECONDS);
}

/** @param {Shown} shown */
export function showPlay(shown) {
  const { view: { game }, analysis } = shown;
  for (const side of /** @type {Colour[]} */ (["w", "b"])) {
    byId(`play-${side}`).setAttribute("aria-pressed", String(game?.side === side));
    offer(`play-${side}`, analysis && !isOver(analysis) &&
      (() => go({ game: { side, allowance: analysis.allowance, plies: 0, turns: [] } })));
  }
  offer("take-back", Boolean(game?.turns.length) && (() => history.back()));
  if (game && analysis) {
    continueGame(shown, game, analysis);
    return;
  }
  offer("hint", false);
  coach(["Set up a position and choose your side.", "The table plays perfectly, and says what each mistake costs."]);
  stage(shown);
}
