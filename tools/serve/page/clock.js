// The move-count rule and the position's clock, which the user can both change.
import { factsOf, under } from "./api.js";
import { byId, fillField, html, inputById, isNew, onSubmit } from "./dom.js";
import { errand, rereadLine, show } from "./errands.js";
import { fenAt } from "./line.js";
import { currentView } from "./view.js";

/** @param {string} rule */
function selectRule(rule) {
  const list = /** @type {HTMLSelectElement} */ (byId("rule"));
  if (![...list.options].some((option) => option.value === rule)) list.append(html("option", { value: rule }, `${rule} moves`));
  list.value = rule;
}

/** @param {Shown} [shown] */
export function showClock(shown) {
  byId("clock-form").hidden = !shown || Boolean(shown.game);
  if (!shown) return;
  const { clock } = factsOf(shown.analysis);
  if (isNew("rule", shown.view.rules)) selectRule(shown.view.rules.rule);
  if (!isNew("clock", shown.position.fen, clock?.plies, clock?.limit)) return;
  fillField(inputById("clock"), String(clock?.plies ?? ""));
  inputById("clock").disabled = clock?.limit === null;
  byId("clock-limit").textContent = !clock ? "" : clock.limit === null ? "has no limit" : `of ${clock.limit} plies`;
}

const setClock = () => errand("clock-error", async (askFor) => {
  const { rules, line } = currentView();
  const clock = inputById("clock").value.trim();
  if (!/^\d+$/.test(clock)) throw new Error("Give the clock as a whole number of plies, such as 90");
  if (line) show(await askFor("read", { ...under(rules), position: fenAt(line), clock }));
});

export function listenToClock() {
  onSubmit("clock-form", setClock);
  byId("clock").onchange = () => inputById("clock").form?.requestSubmit();
  byId("clock").onfocus = () => inputById("clock").select();
  byId("rule").onchange = () => errand("clock-error", async (askFor) => {
    const { line } = currentView();
    delete byId("clock-form").dataset.edited;
    if (line) await rereadLine(askFor, line, { rule: inputById("rule").value });
  }).then(() => selectRule(currentView().rules.rule));
}
