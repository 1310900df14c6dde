// Questions to the server, which alone knows the rules of chess.
import { byId } from "./dom.js";

const POLL_MILLISECONDS = 150;

/** A refusal. It carries the position if the server could read one. */
export class Refusal extends Error {
  /** @param {string} message @param {Position} [position] */
  constructor(message, position) {
    super(message);
    this.position = position;
  }
}

/** @param {string} route @param {Record<string, string>} query */
export const address = (route, query) => `api/${route}?${new URLSearchParams(query)}`;

/** Asks once. While the board is being solved, the reply has `progress` in place of an answer.
 * @param {string} route @param {Record<string, string>} query @param {AbortSignal} [signal] */
export async function askOnce(route, query, signal) {
  const response = await fetch(address(route, query), { signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Refusal("The server does not answer. Is mntb serve still running?");
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const reply = isJson ? await response.json() : {};
  signal?.throwIfAborted();
  if (response.ok) return reply;
  const reason = reply.error ?? `the server refused: ${response.status} ${response.statusText}`;
  throw new Refusal(reason[0].toUpperCase() + reason.slice(1), reply.position);
}

/** Asks until the board is solved, and shows the progress meanwhile.
 * @param {string} route @param {Record<string, string>} query @param {AbortSignal} [signal]
 * @param {(position: Position) => void} [onWait] */
export async function ask(route, query, signal, onWait) {
  let reply = await askOnce(route, query, signal);
  if (!("progress" in reply)) return reply;
  onWait?.(reply.position);
  try {
    while ("progress" in reply) {
      byId("progress").hidden = false;
      byId("progress-label").textContent = `Solving ${reply.files}×${reply.ranks}…`;
      byId("progress-bar").setAttribute("value", reply.progress);
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      reply = await askOnce(route, query, signal);
    }
    return reply;
  } finally {
    byId("progress").hidden = true;
  }
}
