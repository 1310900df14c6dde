// The Play tab: a game against the table. The server says when the rules end it, and it stays until
// the player ends it or starts another.
import { factsOf, fetchMoves, under } from "./api.js";
import { byId, html, inputById, isNew, offer, report, showWait } from "./dom.js";
import { errand, keepBoardInSight } from "./errands.js";
import { changesResult, fenAt, isKnown, isMistake, lineFrom, moverOf, withChoice } from "./line.js";
import { boardName, movesBetween, movesFrom, opponent, readFen, squareName } from "./position.js";
import { currentMaterial } from "./setup.js";
import { playOneOf, preview } from "./stage.js";
import { change, currentView } from "./view.js";
import { SIDES, counted, judgement, moveNumber, ruleName } from "./words.js";

const REPLY_MILLISECONDS = 250;

/** What each kind of study asks of the player. @type {Record<string, string>} */
const TASKS = {
  "only-win": "Find the one move that wins.",
  "only-draw": "Find the one move that draws.",
  "only-line": "Win by a line of only moves.",
  zugzwang: "Whoever moves here loses. Win it.",
};

const STUDIED_ENDINGS = ["KPvK", "KPvKP", "KRvKP", "KQvKP", "KRvKN", "KQvKR"];

let replyTimer = 0;

/** @param {Game} game @param {Line} line */
function goOn(game, line, undoable = false) {
  change({ game: { ...game, line }, rules: game.rules, line }, undoable);
  keepBoardInSight();
}

/** The moves that have been made, with the server's judgements once those have come. @param {Shown} shown */
const playedOf = ({ line, steps }) => steps.slice(0, line.steps.length);

/** @param {Shown} shown */
const endOf = (shown) => playedOf(shown).at(-1)?.end ?? factsOf(shown.analysis).end;

/** The player's moves, each with its place in the line. @param {Game} game @param {Move[]} played */
function turnsOf({ side, line }, played = line.steps) {
  const first = moverOf(line, 0) === side ? 0 : 1;
  return played.flatMap((move, ply) => (ply % 2 === first ? [{ move, ply }] : []));
}

/** @param {Game} game */
function takeBack(game) {
  const ply = turnsOf(game).at(-1)?.ply ?? 0;
  goOn(game, { ...game.line, steps: game.line.steps.slice(0, ply), ply });
}

/** @param {Game} game @param {Shown} shown */
function mateWords(game, shown) {
  const isMated = shown.position.turn === game.side;
  const moves = turnsOf(game, playedOf(shown)).map(({ move }) => move);
  if (moves.length === 0) return isMated ? "You are mated." : "The table is mated.";
  const lost = moves.reduce((sum, move) => sum + (move.cost ?? 0), 0);
  const isPerfect = moves.every((move) => isKnown(move) && !isMistake(move));
  const record = isPerfect ? " Perfect play." : lost ? ` Mistakes cost ${counted(lost, "move")} in all.` : "";
  return `${isMated ? "You are mated" : "You gave mate"} after ${counted(moves.length, "move")}.${record}`;
}

/** @param {Game} game @param {Shown} shown */
function prospect(game, shown) {
  const { moves, clock } = factsOf(shown.analysis);
  const end = endOf(shown);
  if (end === "checkmate") return mateWords(game, shown);
  if (end) {
    const count = clock ? ruleName(clock.rule) : "the count";
    const cause = { stalemate: "stalemate", material: "lack of material", repetition: "threefold repetition", count };
    return `The game is drawn by ${cause[end]}.`;
  }
  return !moves ? "" : shown.position.turn === game.side ? "Your move." : "The table moves…";
}

/** @param {Game} game @param {Move[]} played */
function listTurns(game, played) {
  const start = readFen(game.line.start);
  const withMark = (/** @type {Move | undefined} */ move) => (move ? move.san + (move.mark ?? "") : "");
  byId("game").replaceChildren(...turnsOf(game, played).map(({ move, ply }) => {
    const note = changesResult(move) ? "changed the result" : move.mark === "?!" ? `cost ${counted(move.cost ?? 0, "move")}` : "best";
    return html("li", {},
      html("span", {}, html("span", { class: "number" }, moveNumber(start, ply)), ` ${withMark(move)}`),
      html("span", {}, withMark(played[ply + 1])),
      html("span", { class: isMistake(move) ? "mistake" : "muted" }, isKnown(move) ? note : ""));
  }));
  byId("game").scrollTop = byId("game").scrollHeight;
}

/** @param {string} id @param {string[]} lines */
function say(id, lines) {
  if (isNew(id, lines.join())) byId(id).replaceChildren(...lines.map((line) => html("p", {}, line)));
}

/** The coach speaks in the verdict's card, which a phone shows together with the board.
 * @param {Game} game @param {Shown} shown */
function coach(game, shown) {
  const last = turnsOf(game, playedOf(shown)).at(-1)?.move;
  const reply = shown.position.turn === game.side && game.line.steps.at(-1);
  const first = last ? judgement(last) : [`You play ${SIDES[game.side]}.`, game.task].join(" ").trim();
  say("coach", [first, `${reply ? `The table played ${reply.san}. ` : ""}${prospect(game, shown)}`]);
  byId("coach").classList.toggle("mistake", Boolean(last && isMistake(last)));
}

/** @param {Game} game @param {Move} move */
function scheduleReply(game, move) {
  if (!isNew("reply", game)) return;
  clearTimeout(replyTimer);
  replyTimer = setTimeout(() => {
    isNew("reply", undefined);
    const { tab, line, game: current } = currentView();
    if (tab === "play" && current === game && line === game.line) {
      const next = withChoice(line, move);
      change({ game: { ...game, line: next }, line: next });
    }
  }, REPLY_MILLISECONDS);
}

/** @param {Game} game @param {Shown} shown @param {Move[]} moves the player's @param {Path} path */
function tryMove(game, shown, moves, { from, to }) {
  const found = movesBetween(moves, from, to);
  if (found.length) return playOneOf(shown, found, (move) => goOn(game, withChoice(game.line, move)));
  const refusal = endOf(shown) ? "The game is over" : "It is not your move";
  report("board-error", moves.length ? `You cannot play ${squareName(from)} to ${squareName(to)} here` : refusal);
  return false;
}

/** @param {Game} game @param {Shown} shown @returns {Scene} */
function showGame(game, shown) {
  const { analysis, judged, steps, position } = shown;
  const listed = factsOf(analysis).moves;
  const legal = endOf(shown) ? [] : (listed ?? []);
  const isPlayersTurn = position.turn === game.side;
  const moves = isPlayersTurn ? legal : [];
  const best = legal.length > 0 && (judged.value || judged.error) && (steps[game.line.ply] ?? legal[0]);
  if (best && !isPlayersTurn) scheduleReply(game, best);
  if (isNew("game", game, judged.value)) listTurns(game, playedOf(shown));
  coach(game, shown);
  offer("take-back", turnsOf(game).length > 0 && (() => takeBack(game)));
  offer("play-again", game.line.steps.length > 0 && (() => goOn(game, lineFrom(game.line.start))));
  offer("end-game", () => change({ game: undefined }));
  offer("hint", isPlayersTurn && best && (() => {
    preview(best);
    byId("readout").textContent = `Try ${best.san}.`;
  }));
  return {
    advice: "Drag or tap a piece to move it.",
    targets: (piece) => movesFrom(moves, piece).map((move) => move.to),
    drop(from, to) {
      if (listed || !isPlayersTurn) return tryMove(game, shown, moves, { from, to });
      fetchMoves(game.rules, position.fen).then((late) => currentView().line === game.line && tryMove(game, shown, late, { from, to }));
      return false;
    },
  };
}

/** @param {Shown} shown @returns {Scene} */
function offerGame({ view: { game, rules }, line, analysis }) {
  const canStart = !analysis.error && !factsOf(analysis).end;
  for (const side of /** @type {Colour[]} */ (["w", "b"])) {
    const start = lineFrom(fenAt(line));
    offer(`play-${side}`, canStart && (() => goOn({ side, rules, line: start }, start, line.steps.length > 0)));
  }
  byId("resume").hidden = !game;
  offer("resume", game && (() => goOn(game, game.line)));
  say("invitation", game
    ? [`Your game as ${SIDES[game.side]} waits, after ${counted(turnsOf(game).length, "move")}.`, "Resume it, or start another from this position in its place."]
    : ["Set up a position and choose your side.", "The table plays perfectly, and says what each mistake costs."]);
  return {};
}

/** Starts a game from a random position of the chosen ending. @param {Shown} shown */
const drawStudy = ({ view, position }) => errand("study-error", async (askFor) => {
  const [kind, length] = inputById("study-kind").value.split(" ");
  const ending = { ...under(view.rules), board: boardName(position), material: inputById("study-ending").value };
  showWait("errand", { words: "Looking for a position…" });
  /** @type {Reading} */
  const study = await askFor("study", { ...ending, kind, length, seed: Math.ceil(Math.random() * 2 ** 31) });
  const { turn, fen } = study.position;
  const line = lineFrom(fen);
  goOn({ side: kind === "zugzwang" ? opponent(turn) : turn, rules: study.rules, line, task: TASKS[kind] }, line, true);
});

/** The ending on show comes first, unless it is a lone piece's, which has next to no studies.
 * @param {Rules} rules */
function listStudiedEndings(rules) {
  const here = currentMaterial() ?? "";
  if (!isNew("study-ending", here, rules.variant, rules.fairy)) return;
  const letters = ["v", ...rules.pieces.map(({ letter }) => letter)];
  const usual = STUDIED_ENDINGS.filter((material) => [...material].every((letter) => letters.includes(letter)));
  const endings = new Set(here.length > 4 || here.includes("P") ? [here, ...usual] : [...usual, here]);
  byId("study-ending").replaceChildren(...[...endings].filter(Boolean).map((material) => html("option", {}, material)));
}

/** @param {Shown} shown @returns {Scene} */
export function showPlay(shown) {
  const { game } = shown;
  byId("game-start").hidden = byId("invitation").hidden = Boolean(game);
  byId("game-end").hidden = byId("game").hidden = !game;
  if (!game || !inputById("study-ending").value) listStudiedEndings(shown.view.rules);
  offer("study", () => drawStudy(shown));
  return game ? showGame(game, shown) : offerGame(shown);
}
