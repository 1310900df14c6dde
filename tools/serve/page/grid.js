// U(m,n) − (m+n) for every board.
import { address, ask } from "./api.js";
import { ABOVE, BELOW, shade } from "./colours.js";
import { ARROWS, byId, choose, html, onChoice, report, tint } from "./dom.js";
import { visitEnding } from "./errands.js";
import { counted } from "./words.js";

const FIRST_SIDE = 3;

/** U by board, such as "8x10". @type {Map<string, number>} */
const longest = new Map();
let selected = "";

/** @param {number} offset */
const signed = (offset) => (offset > 0 ? `+${offset}` : String(offset).replace("-", "−"));

/** @param {number} offset @param {number} least @param {number} most */
function colourOf(offset, least, most) {
  if (offset === 0) return { fill: "var(--well)", ink: "var(--muted)" };
  if (offset < 0) return shade(BELOW, (-offset - 1) / Math.max(-least - 1, 3));
  return shade(ABOVE, (offset - 1) / Math.max(most - 1, 3));
}

/** @param {number} least @param {number} most */
function drawLegend(least, most) {
  const offsets = new Set([least, Math.max(least, -1), 0, Math.min(most, 1), Math.round(most / 2), most]);
  byId("grid-legend").replaceChildren(...[...offsets].map((offset) =>
    html("span", {}, tint(html("i", { class: "swatch" }), colourOf(offset, least, most)),
      offset ? signed(offset) : "U = m+n")));
}

/** @param {number} lastSide */
function draw(lastSide) {
  choose("grid-range", String(lastSide));
  const sides = Array.from({ length: lastSide - FIRST_SIDE + 1 }, (_, i) => FIRST_SIDE + i)
    .filter((side) => longest.has(`${FIRST_SIDE}x${side}`));
  const offsets = sides.map((m) => sides.map((n) => (longest.get(`${m}x${n}`) ?? NaN) - m - n));
  const dense = sides.length > 40;
  const known = offsets.flat().filter(Number.isFinite);
  const [least, most] = [Math.min(0, ...known), Math.max(0, ...known)];
  /** @param {number} m @param {number} n @param {number} offset */
  const cell = (m, n, offset) => {
    if (Number.isNaN(offset)) return html("td");
    const label = `${m}×${n}: ${counted(m + n + offset, "move")}`;
    const attributes = { "data-board": `${m}x${n}`, "aria-label": label, tabindex: -1 };
    return tint(html("td", attributes, dense && offset > 0 ? String(offset) : signed(offset)), colourOf(offset, least, most));
  };
  byId("grid").classList.toggle("dense", dense);
  byId("grid").replaceChildren(
    html("tr", {}, html("th"), ...sides.map((n) => html("th", { scope: "col" }, String(n)))),
    ...sides.map((m, row) => html("tr", {}, html("th", { scope: "row" }, String(m)),
      ...sides.map((n, column) => cell(m, n, offsets[row][column])))));
  drawLegend(least, most);
  select(selected);
}

/** @param {string} board @returns {HTMLElement | null} */
const cellOf = (board) => byId("grid").querySelector(`[data-board="${board}"]`);

/** The grid is one stop for Tab. @param {HTMLElement | null} cell */
function makeTabStop(cell) {
  byId("grid").querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell?.setAttribute("tabindex", "0");
}

/** @param {string} board */
function select(board) {
  cellOf(selected)?.removeAttribute("aria-selected");
  selected = board;
  cellOf(board)?.setAttribute("aria-selected", "true");
  makeTabStop(cellOf(board) ?? cellOf(`${FIRST_SIDE}x${FIRST_SIDE}`));
}

/** @param {string} board */
export const markBoard = (board) => board !== selected && select(board);

/** @param {Event} event */
const cellUnder = (event) => /** @type {HTMLElement} */ (event.target);

/** @param {Event} event */
function open(event) {
  const { board } = cellUnder(event).dataset;
  if (board) visitEnding("grid-error", { board });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [m, n] = cellUnder(event).dataset.board?.split("x").map(Number) ?? [];
  const arrow = !event.altKey && ARROWS[event.key];
  if (arrow) {
    const next = cellOf(`${m + arrow[1]}x${n + arrow[0]}`);
    if (next) makeTabStop(next);
    next?.focus();
  } else if (event.key === "Enter" || event.key === " ") open(event);
  else return;
  event.preventDefault();
}

async function load() {
  report("grid-failure");
  try {
    /** @type {{boards: Longest[]}} */
    const { boards } = await ask(address("longest", {}));
    for (const { files, ranks, moves } of boards)
      longest.set(`${files}x${ranks}`, moves).set(`${ranks}x${files}`, moves);
    draw(byId("grid").clientWidth < 700 ? 16 : 32);
  } catch (error) {
    report("grid-failure", /** @type {Error} */ (error).message, load);
  }
}

export function startGrid() {
  const grid = byId("grid");
  const describe = (/** @type {Event} */ event) =>
    (byId("grid-readout").textContent = cellUnder(event).getAttribute("aria-label"));
  byId("to-grid").onclick = (event) => {
    event.preventDefault(); // following it would put a step in the history
    byId("all-boards").scrollIntoView();
    /** @type {HTMLElement | null} */ (grid.querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
  };
  grid.onclick = open;
  grid.onkeydown = onKey;
  grid.addEventListener("pointerover", describe);
  grid.addEventListener("focusin", describe);
  onChoice("grid-range", (side) => draw(Number(side)));
  load();
}
