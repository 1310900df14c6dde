// The controls that change the position: the board's size, pasted text, squares by name.
import { sentence, under } from "./api.js";
import { byId, choose, fillField, html, inputById, isNew, offer, onChoice, onSubmit } from "./dom.js";
import { errand, followLink, returnToBoard, show, visitEnding } from "./errands.js";
import { fenAt } from "./line.js";
import { openGame } from "./review.js";
import { boardName, colourOf, materialOf, opponent, readFen, readSquare, sameSquare, squareName, writeFen } from "./position.js";
import { arrange, currentView } from "./view.js";
import { pieceName } from "./words.js";

/** @typedef {import("./errands.js").Ask} Ask */

/** The server's remark on the text last pasted, for as long as its position is on show. */
let remark = { fen: "", text: "" };

export function currentPosition() {
  const { line } = currentView();
  return line && readFen(fenAt(line));
}

/** The ending on show, if it is one that a table could have. */
export function currentMaterial() {
  const position = currentPosition();
  const material = position ? materialOf(position, currentView().rules) : "";
  return /^K[^K]*vK[^K]*$/.test(material) && material.length > 3 && material.length < 7 ? material : undefined;
}

/** The men stay, unless they belong to a variant that is played on another board.
 * @param {Ask} askFor */
async function openTypedBoard(askFor) {
  const [files, ranks] = ["files", "ranks"].map((id) => inputById(id).value.trim());
  if (![files, ranks].every((side) => /^\d+$/.test(side)))
    throw new Error("Give the files and the ranks as whole numbers, such as 8 and 10");
  const position = currentPosition();
  if (position?.files === Number(files) && position.ranks === Number(ranks)) return;
  const { rules } = currentView();
  const fits = rules.files === null || (rules.files === Number(files) && rules.ranks === Number(ranks));
  show(await askFor("start", { board: `${files}x${ranks}`, rule: rules.rule, ...(fits && { ...under(rules), material: currentMaterial() }) }));
}

/** @param {string} text @returns {URLSearchParams | undefined} if it is a link to this page, on any server */
function ownLink(text) {
  const link = new URLSearchParams(/^(?:[^\s?]*[^\s?/]\/|\/)?(?:index\.html)?\?([^\s#]*)/.exec(text.trim())?.[1]);
  return ["fen", "start", "board", "material", "variant"].some((name) => link.has(name)) ? link : undefined;
}

/** @param {Ask} askFor @param {Query} query */
async function readLegal(askFor, query) {
  /** @type {Reading} */
  const reading = await askFor("read", { ...under(currentView().rules), ...query });
  if (reading.illegal) throw new Error(sentence(reading.illegal));
  return reading;
}

/** @param {Ask} askFor @param {string | Blob} source pasted text, or a file */
async function load(askFor, source) {
  const link = typeof source === "string" && ownLink(source);
  if (link) return followLink(link, askFor).then(returnToBoard);
  const firstPosition = await openGame(askFor, source || " ");
  if (firstPosition === undefined) return undefined;
  const text = source instanceof Blob ? firstPosition : source;
  const position = currentPosition();
  const reading = await readLegal(askFor, { position: text || " ", board: position && boardName(position) });
  remark = { fen: reading.position.fen, text: sentence(reading.warning ?? "") };
  show(reading);
  byId("paste-note").textContent = remark.text;
  return reading.warning ? undefined : returnToBoard();
}

/** A FEN's order changes as the pieces move. The fields keep theirs. @param {Position} position */
const inFieldOrder = ({ pieces }) => pieces.toSorted((a, b) => a.letter.charCodeAt(0) - b.letter.charCodeAt(0));

/** @param {Ask} askFor */
async function placeTyped(askFor) {
  const position = currentPosition();
  if (!position) return;
  const fields = byId("square-fields").querySelectorAll("input");
  const pieces = inFieldOrder(position).map((piece, i) => ({ ...piece, ...readSquare(fields[i].value, position) }));
  const crowded = pieces.find((piece) => pieces.some((other) => other !== piece && sameSquare(other, piece)));
  if (crowded) throw new Error(`Two pieces cannot share ${squareName(crowded)}`);
  const fen = writeFen({ ...position, pieces });
  if (fen !== writeFen(position)) show(await readLegal(askFor, { position: fen }));
}

/** If a piece may have a forward direction, the board turns half round, so that the value stays.
 * @param {Position} position */
function swapColours({ pieces, turn, files, ranks }) {
  const turns = pieces.some(({ letter }) => !/[KQRBN]/i.test(letter));
  const swap = (/** @type {Piece} */ piece) => ({
    letter: colourOf(piece) === "w" ? piece.letter.toLowerCase() : piece.letter.toUpperCase(),
    file: turns ? files - 1 - piece.file : piece.file,
    rank: turns ? ranks - 1 - piece.rank : piece.rank,
  });
  return { pieces: pieces.map(swap), turn: opponent(turn) };
}

/** Fields are made anew only for other material, so that they keep the focus.
 * @param {Piece[]} pieces @param {Rules} rules */
function fillSquareFields(pieces, rules) {
  const box = byId("square-fields");
  const names = pieces.map((piece) => pieceName(piece, rules));
  const attributes = { autocapitalize: "off", spellcheck: "false", "aria-describedby": "squares-error" };
  if (isNew("square-fields", names.join()))
    box.replaceChildren(...names.map((name) => html("label", { class: "muted" }, name, html("input", attributes))));
  box.querySelectorAll("input").forEach((field, i) => fillField(field, squareName(pieces[i])));
}

/** @param {Position | undefined} position @param {Rules} rules */
function fillFields(position, rules) {
  const text = position?.fen ?? new URLSearchParams(location.search).get("fen") ?? "";
  if (!isNew("fields", text, rules)) return;
  fillField(inputById("files"), String(position?.files ?? ""));
  fillField(inputById("ranks"), String(position?.ranks ?? ""));
  fillField(inputById("paste"), text);
  fillSquareFields(position ? inFieldOrder(position) : [], rules);
}

/** @param {Shown} [shown] */
export function showSetup(shown) {
  const position = shown?.position;
  fillFields(position, currentView().rules);
  byId("paste-note").textContent = remark.fen === position?.fen ? remark.text : "";
  byId("turn").hidden = Boolean(shown?.game);
  byId("game-controls").hidden = !shown?.game;
  choose("turn", position?.turn ?? "");
  const material = currentMaterial();
  offer("longest", shown && material !== undefined &&
    (() => visitEnding("longest-error", { ...under(shown.view.rules), board: boardName(shown.position), material })));
}

export function listenToSetup() {
  onSubmit("size-form", () => errand("size-error", openTypedBoard));
  onSubmit("paste-form", () => errand("paste-error", (askFor) => load(askFor, inputById("paste").value)));
  byId("paste").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    inputById("paste").form?.requestSubmit();
  };
  byId("open-file").onclick = () => byId("file").click();
  byId("file").onchange = () => {
    const file = inputById("file").files?.[0];
    inputById("file").value = ""; // so that the same file can be opened again
    if (file) errand("paste-error", (askFor) => load(askFor, file));
  };
  onSubmit("squares-form", () => errand("squares-error", placeTyped));
  onChoice("turn", (turn) => arrange(() => ({ turn: /** @type {Colour} */ (turn) })));
  byId("swap").onclick = () => arrange(swapColours);
  for (const button of byId("examples").querySelectorAll("button"))
    if (button.value) button.onclick = () => visitEnding("longest-error", Object.fromEntries(new URLSearchParams(button.value)));
  for (const id of ["files", "ranks", "paste"]) byId(id).onfocus = () => inputById(id).select();
}
