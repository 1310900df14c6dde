// Questions to the server, which alone knows the rules of chess.

const BUSY_MILLISECONDS = 1000;
const POLL_MILLISECONDS = 50;

/** A refusal. For a table that is too large, it has the command that makes it. */
export class Refusal extends Error {
  /** @param {string} message @param {string} [command] */
  constructor(message, command) {
    super(message);
    this.command = command;
  }
}

/** Empty parameters are left out. @param {string} route @param {Query} query */
export function address(route, query) {
  const given = Object.entries(query).filter(([, value]) => value).map(([key, value]) => [key, String(value)]);
  return `api/${route}?${new URLSearchParams(given)}`;
}

/** @param {{variant: string, fairy: string}} rules */
export const under = ({ variant, fairy }) => ({ variant, fairy });

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} url @param {AbortSignal} [signal] */
async function askOnce(url, signal) {
  try {
    const response = await fetch(url, { signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { status: response.status, body: isJson ? await response.json() : {} };
  } catch {
    throw new Refusal("The server does not answer. Is mntb serve still running?");
  } finally {
    signal?.throwIfAborted();
  }
}

/** Asks until the tables are solved, or the server has room to solve them.
 * @param {string} url @param {AbortSignal} [signal] @param {(wait: Wait) => void} [onWait] */
export async function ask(url, signal, onWait) {
  for (;;) {
    const { status, body } = await askOnce(url, signal);
    if (status === 200) return body;
    const reason = sentence(body.error ?? `the server refused with status ${status}`);
    if (status === 202)
      onWait?.({ words: `Solving ${body.material} on ${body.files}×${body.ranks}…`, progress: body.progress });
    else if (status === 503) onWait?.({ words: "Waiting for the server, which is busy…" });
    else throw new Refusal(reason, body.command);
    await new Promise((resolve) => setTimeout(resolve, status === 202 ? POLL_MILLISECONDS : BUSY_MILLISECONDS));
  }
}
