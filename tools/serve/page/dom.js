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

/** @param {string} id a group of radio buttons @param {string} value */
export function choose(id, value) {
  for (const input of byId(id).querySelectorAll("input")) input.checked = input.value === value;
}

/** @param {string} id a group of radio buttons @param {(value: string) => void} action */
export function onChoice(id, action) {
  byId(id).onchange = (event) => action(/** @type {HTMLInputElement} */ (event.target).value);
}

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/** Runs a task, and shows its failure in the element that stands beside its cause.
 * @param {string} id @param {() => Promise<void> | void} task */
export async function reportingTo(id, task) {
  byId(id).textContent = "";
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name !== "AbortError") byId(id).textContent = error.message;
  }
}

/** How far each arrow key goes: right, then down. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
