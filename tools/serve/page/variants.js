// Choosing the rules: a variant, and fairy pieces beside its own.
import { Refusal, address, ask } from "./api.js";
import { button, byId, html, inputById, isNew, onSubmit, report } from "./dom.js";
import { errand, rereadLine, show } from "./errands.js";
import { writeFen } from "./position.js";
import { currentMaterial, currentPosition } from "./setup.js";
import { currentView } from "./view.js";
import { FAIRIES } from "./words.js";

const selectById = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));

/** Keeps the position if the variant can have it, or else the ending, or else starts afresh.
 * @param {string} variant @param {import("./errands.js").Ask} askFor */
async function chooseVariant(variant, askFor) {
  const position = currentPosition();
  const orElse = (/** @type {Query} */ query) => (/** @type {Error} */ error) => {
    if (!(error instanceof Refusal)) throw error;
    return askFor("start", { variant, ...query });
  };
  show(await askFor("read", { variant, position: position && writeFen(position) })
    .catch(orElse({ material: currentMaterial() })).catch(orElse({})));
}

/** Gives a letter a move, or with none takes the letter's pieces away.
 * @param {string} letter @param {string} betza */
const redefine = (letter, betza) => errand("fairy-error", async (askFor) => {
  const { rules, line } = currentView();
  const position = currentPosition();
  const others = rules.fairy.split(",").filter((entry) => entry && entry[0] !== letter);
  const fairy = [...others, ...(betza ? [`${letter}=${betza}`] : [])].join(",");
  const isNewLetter = !rules.pieces.some((piece) => piece.letter === letter);
  if (line && isNewLetter) return rereadLine(askFor, line, { fairy });
  const pieces = position?.pieces.filter((piece) => betza || piece.letter.toUpperCase() !== letter) ?? [];
  const query = { variant: rules.variant, fairy, rule: rules.rule };
  return show(await (position ? askFor("read", { ...query, position: writeFen({ ...position, pieces }) }) : askFor("start", query)));
});

function addTyped() {
  const letter = inputById("fairy-letter").value.trim().toUpperCase();
  const betza = inputById("fairy-move").value.trim();
  if (/^[A-Z]$/.test(letter) && /^\w+$/.test(betza)) redefine(letter, betza);
  else report("fairy-error", "Give one letter, and a move in Betza’s notation, such as A and BN");
}

/** A well-known piece takes its usual letter, or the first that is free. */
function fillFromList() {
  const [, usual, betza] = FAIRIES[Number(selectById("fairy-list").value)] ?? ["", "", ""];
  const taken = currentView().rules.pieces.map(({ letter }) => letter);
  inputById("fairy-letter").value = [...(usual && `${usual}XYUTJIGEDO`)].find((letter) => !taken.includes(letter)) ?? "";
  inputById("fairy-move").value = betza;
}

/** @param {Rules} rules */
export function showVariant(rules) {
  if (!isNew("rules", rules, selectById("variant").length)) return;
  selectById("variant").value = rules.variant;
  byId("fairies").replaceChildren(...rules.fairy.split(",").filter(Boolean).map((entry) =>
    button({ "aria-label": `Remove ${entry}` }, () => redefine(entry[0], ""), `${entry} ×`)));
}

async function listVariants() {
  report("variant-failure");
  try {
    /** @type {{variants: {name: string, files: number | null, ranks: number | null}[]}} */
    const { variants } = await ask(address("variants", {}));
    selectById("variant").append(...variants.map(({ name, files, ranks }) =>
      html("option", { value: name }, files ? `${name} (${files}×${ranks})` : name)));
    showVariant(currentView().rules);
  } catch (error) {
    report("variant-failure", /** @type {Error} */ (error).message, listVariants);
  }
}

export function listenToVariants() {
  const variants = selectById("variant");
  variants.onchange = () =>
    errand("size-error", (askFor) => chooseVariant(variants.value, askFor)).then(() => (variants.value = currentView().rules.variant));
  selectById("fairy-list").append(...FAIRIES.map(([name], index) => html("option", { value: index }, name)));
  selectById("fairy-list").onchange = fillFromList;
  onSubmit("fairy-form", addTyped);
  listVariants();
}
