// Questions to the server, which alone knows the rules of chess.

const BUSY_MILLISECONDS = 1000;
const POLL_MILLISECONDS = 50;
/** The server takes addresses of 16 KiB, and a longer question as a form of up to 4 MiB. */
const LONGEST_ADDRESS = 8000;
const LARGEST_FORM = 4 * 2 ** 20 - 4096;

/** The server's refusal. Its reply may still have the legal moves, or the command that makes a table. */
export class Refusal extends Error {
  /** @param {string} message @param {Partial<Analysis>} [reply] */
  constructor(message, reply = {}) {
    super(message);
    this.reply = reply;
  }
}

/** Empty parameters are left out. @param {string} route @param {Query} query */
export function address(route, query) {
  const given = Object.entries(query).filter(([, value]) => value).map(([key, value]) => [key, String(value)]);
  return `api/${route}?${new URLSearchParams(given)}`;
}

/** @param {{variant: string, fairy: string, rule: string}} rules */
export const under = ({ variant, fairy, rule }) => ({ variant, fairy, rule });

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A file goes as its bytes, so that the server can tell their encoding.
 * @param {string} url @param {Blob} [file] the parameter `position` @returns {[string, RequestInit]} */
function requestFor(url, file) {
  if (!file && url.length <= LONGEST_ADDRESS) return [url, {}];
  const [path, query] = url.split("?");
  const fields = [...new URLSearchParams(query)];
  if (new Blob([...fields.flat(), file ?? ""]).size > LARGEST_FORM)
    throw new Refusal("The page takes up to 4 MiB. For a larger file, use mntb review.");
  const body = new FormData();
  for (const [key, value] of fields) body.set(key, value);
  if (file) body.set("position", file, "games");
  return [path, { method: "POST", body }];
}

/** A reply that is not JSON comes back as `text`.
 * @param {string} url @param {AbortSignal} [signal] @param {Blob} [file] */
export async function askOnce(url, signal, file) {
  const [path, init] = requestFor(url, file);
  try {
    const response = await fetch(path, { ...init, signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
    return { status: response.status, body: isJson ? await response.json() : { text: await response.text(), name } };
  } catch {
    throw new Refusal("The server does not answer. Is mntb serve still running?");
  } finally {
    signal?.throwIfAborted();
  }
}

/** Asks until the tables are solved, or the server has room to solve them.
 * @param {string} url @param {AbortSignal} [signal] @param {(wait: Wait) => void} [onWait] @param {Blob} [file] */
export async function ask(url, signal, onWait, file) {
  for (;;) {
    const { status, body } = await askOnce(url, signal, file);
    if (status === 200) return body;
    if (status === 202)
      onWait?.({ words: `Solving ${body.material} on ${body.files}×${body.ranks}…`, progress: body.progress, reply: body });
    else if (status === 503) onWait?.({ words: "Waiting for the server, which is busy…", reply: body });
    else throw new Refusal(sentence(body.error ?? (body.text || `the server refused with status ${status}`)), body);
    await new Promise((resolve) => setTimeout(resolve, status === 202 ? POLL_MILLISECONDS : BUSY_MILLISECONDS));
  }
}

/** The server lists the legal moves even when it has no verdict. @param {Reply<Analysis>} analysis */
export const factsOf = ({ value, wait, error }) => value ?? wait?.reply ?? error?.reply ?? {};

/** For a gesture that comes before the position's reply has. None if the server does not answer.
 * @param {Rules} rules @param {string} fen @returns {Promise<Move[]>} */
export const fetchMoves = (rules, fen) =>
  askOnce(address("position", { ...under(rules), position: fen })).then(({ body }) => body.moves ?? [], () => []);
