// Building the page. Strings always become text nodes, never markup.

/** @typedef {Record<string, string | number | undefined>} Attributes */

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`the page has no #${id}`);
  return node;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {Element} T
 * @param {T} node @param {Attributes} attributes @param {(Node | string)[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const html = (tag, attributes = {}, ...children) =>
  furnish(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {HTMLElement} node @param {{fill: string, ink?: string}} colours */
export function tint(node, { fill, ink = "" }) {
  node.style.background = fill;
  node.style.color = ink;
  return node;
}

/** Replaces a list's items, and keeps the keyboard's focus in it.
 * @param {HTMLElement} list @param {Node[]} items */
export function refill(list, items) {
  const focused = list.contains(document.activeElement);
  list.replaceChildren(...items);
  if (focused) list.querySelector("button")?.focus({ preventScroll: true });
}

/** Unlike `disabled`, this leaves the focus on the button.
 * @param {string} id @param {(() => void) | false | undefined} action */
export function offer(id, action) {
  byId(id).setAttribute("aria-disabled", String(!action));
  byId(id).onclick = action || null;
}

/** @param {string} id a group of buttons, of which one is pressed @param {string} value */
export function choose(id, value) {
  for (const node of byId(id).querySelectorAll("button")) node.setAttribute("aria-pressed", String(node.value === value));
}

/** @param {string} id such a group @param {(value: string) => void} action */
export function onChoice(id, action) {
  byId(id).onclick = (event) => {
    const node = /** @type {HTMLElement} */ (event.target).closest("button");
    if (node?.getAttribute("aria-pressed") === "false") action(node.value);
  };
}

/** @param {Attributes} attributes @param {() => void} action @param {(Node | string)[]} children */
export function button(attributes, action, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.onclick = action;
  return node;
}

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  const form = byId(id);
  form.oninput = () => (form.dataset.edited = "yes");
  form.onsubmit = (event) => {
    event.preventDefault();
    delete form.dataset.edited;
    action();
  };
}

/** Gives a field its value, unless the user is in the middle of typing in its form.
 * @param {HTMLInputElement} field @param {string} value */
export function fillField(field, value) {
  if (!(field.form?.dataset.edited && field.form.contains(document.activeElement))) field.value = value;
}

/** An error beside its cause, with a button that dismisses it, or else one that tries again.
 * @param {string} id @param {string} [message] @param {() => void} [retry] */
export function report(id, message = "", retry) {
  if (!isNew(id, message)) return;
  const action = retry ? button({}, retry, "Try again") : button({ "aria-label": "Dismiss" }, () => report(id), "×");
  byId(id).replaceChildren(...(message ? [html("span", {}, message), action] : []));
  if (message && !retry) byId(id).scrollIntoView({ block: "nearest" });
}

/** @param {string} id an element with a label and a progress bar @param {Wait | undefined} wait */
export function showWait(id, wait) {
  byId(id).hidden = !wait;
  byId(`${id}-label`).textContent = wait?.words ?? "";
  if (wait?.progress === undefined) byId(`${id}-bar`).removeAttribute("value");
  else byId(`${id}-bar`).setAttribute("value", String(wait.progress));
}

/** @type {Map<string, unknown[]>} */
const drawnFrom = new Map();

/** Whether a part must be drawn again. One that is left alone keeps its focus and its scrolling.
 * @param {string} part @param {unknown[]} sources all that it is drawn from */
export function isNew(part, ...sources) {
  const before = drawnFrom.get(part);
  drawnFrom.set(part, sources);
  return !before || sources.some((source, index) => source !== before[index]);
}

/** A click can bring another button under the pointer, which a double click's second half must not press. */
export function guardDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  addEventListener("click", (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button");
    if (event.detail < 2) first = pressed;
    else if (pressed && pressed !== first) {
      event.stopPropagation();
      event.preventDefault();
    }
  }, true);
}

/** How far each arrow key goes: right, then down. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
