// The controls that change the position: the board's size, pasted text, squares by name.
import { ask, askOnce } from "./api.js";
import { byId, choose, html, inputById, onChoice, onSubmit, reportingTo } from "./dom.js";
import { arrange, colourOf, opponent, readSquare, sameSquare, squareName } from "./position.js";
import { goTo, untilNextView } from "./view.js";
import { pieceName } from "./words.js";

/** @type {Position | undefined} */
let shown;
let opening = new AbortController();
/** The server's remark on the text last pasted, for as long as its position is on show. */
let remark = { fen: "", text: "" };

/** Shows a board's longest mate, unless the user has gone elsewhere by the time it is solved.
 * @param {string} board such as "8x10" */
export async function openBoard(board) {
  opening.abort();
  const own = (opening = new AbortController());
  untilNextView().addEventListener("abort", () => own.abort());
  /** @type {Statistics} */
  const { fen, files, ranks } = await ask("board", { board }, own.signal);
  if (!fen) throw new Error(`${files}×${ranks} has no room for a legal position`);
  goTo(fen);
}

/** Takes the user up to the board, from a control far below it. */
function returnToBoard() {
  byId("verdict").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {string} board */
export const visitBoard = (board) => openBoard(board).then(returnToBoard);

const shownBoard = () => (shown ? `${shown.files}x${shown.ranks}` : "8x8");

async function openTypedBoard() {
  const sides = ["files", "ranks"].map((id) => inputById(id).value.trim());
  if (!sides.every((side) => /^\d+$/.test(side)))
    throw new Error("Give the files and the ranks as whole numbers, such as 8 and 10");
  await openBoard(sides.join("x"));
}

async function loadPasted() {
  const query = { position: inputById("paste").value, board: shownBoard() };
  const { position, warning } = await askOnce("position", query, untilNextView());
  remark = { fen: position.fen, text: warning ?? "" };
  goTo(position.fen);
  if (!warning) returnToBoard();
}

/** @param {Position} position */
function placeTyped(position) {
  const fields = byId("square-fields").querySelectorAll("input");
  const pieces = position.pieces.map((piece, i) => ({ ...piece, ...readSquare(fields[i].value, position) }));
  const crowded = pieces.find((piece) => pieces.some((other) => other !== piece && sameSquare(other, piece)));
  if (crowded) throw new Error(`Two pieces cannot share ${squareName(crowded)}`);
  arrange({ ...position, pieces });
}

/** @param {Position} position */
function swapColours(position) {
  const pieces = position.pieces.map((piece) =>
    ({ ...piece, letter: colourOf(piece) === "w" ? piece.letter.toLowerCase() : piece.letter.toUpperCase() }));
  arrange({ ...position, pieces, turn: opponent(position.turn) });
}

/** Fields are made anew only for other material, so that they keep the focus.
 * @param {Piece[]} pieces */
function fillSquareFields(pieces) {
  const box = byId("square-fields");
  const names = pieces.map(pieceName);
  const attributes = { autocapitalize: "off", spellcheck: "false", "aria-describedby": "squares-error" };
  if (box.textContent !== names.join(""))
    box.replaceChildren(...names.map((name) => html("label", { class: "muted" }, name, html("input", attributes))));
  box.querySelectorAll("input").forEach((field, i) => (field.value = squareName(pieces[i])));
}

/** @param {Position} position */
export function showSetup(position) {
  // A FEN's order changes as the pieces move. The fields keep theirs.
  shown = { ...position, pieces: [...position.pieces].sort((a, b) => (a.letter < b.letter ? -1 : 1)) };
  inputById("files").value = String(position.files);
  inputById("ranks").value = String(position.ranks);
  inputById("paste").value = position.fen;
  byId("paste-note").textContent = remark.fen === position.fen ? remark.text : "";
  choose("turn", position.turn);
  fillSquareFields(shown.pieces);
}

export function listenToSetup() {
  onSubmit("size-form", () => reportingTo("size-error", openTypedBoard));
  onSubmit("paste-form", () => reportingTo("paste-error", loadPasted));
  onSubmit("squares-form", () => reportingTo("squares-error", () => shown && placeTyped(shown)));
  onChoice("turn", (turn) => shown && arrange({ ...shown, turn: /** @type {Colour} */ (turn) }));
  byId("size-form").oninput = () => (byId("size-error").textContent = "");
  byId("swap").onclick = () => shown && swapColours(shown);
  for (const button of byId("examples").querySelectorAll("button"))
    button.onclick = () => reportingTo("longest-error", () => visitBoard(button.value || shownBoard()));
  for (const id of ["files", "ranks", "paste"]) byId(id).onfocus = () => inputById(id).select();
}
