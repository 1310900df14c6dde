// The server's replies, filed under their questions. The page looks up those of the view on show,
// so a reply that comes late, or out of order, cannot be taken for another position's.
import { ask } from "./api.js";

const MOST_KEPT = 24;
const NOTHING = Object.freeze({});

/** The least recently used first. @type {Map<string, Reply<any>>} */
const replies = new Map();
/** @type {Map<string, AbortController>} */
const running = new Map();
let listener = () => {};

/** @param {() => void} onReply */
export const watchReplies = (onReply) => (listener = onReply);

/** @param {string} url */
async function fetchReply(url) {
  const control = new AbortController();
  running.set(url, control);
  /** @param {Reply<any>} reply */
  const file = (reply) => {
    if (control.signal.aborted) return;
    if (!reply.wait) running.delete(url);
    replies.set(url, reply);
    listener();
  };
  file(await ask(url, control.signal, (wait) => file({ wait })).then((value) => ({ value }), (error) => ({ error })));
}

/** @param {Set<string>} needed */
function dropOthers(needed) {
  for (const [url, control] of running)
    if (!needed.has(url)) {
      control.abort();
      running.delete(url);
    }
  for (const [url, reply] of replies)
    if (!needed.has(url) && (!reply.value || replies.size > MOST_KEPT)) replies.delete(url);
}

/** Gives what is known of a question, and asks it if nothing is, unless `now` is false.
 * @typedef {(url: string, now?: unknown) => Reply<any>} LookUp */

/** Runs `gather`, and gives up every question that it did not look up.
 * @template T @param {(lookUp: LookUp) => T} gather */
export function survey(gather) {
  const needed = new Set();
  const result = gather((url, now = true) => {
    needed.add(url);
    const reply = replies.get(url);
    if (reply && replies.delete(url)) replies.set(url, reply);
    else if (now && !running.has(url)) fetchReply(url);
    return reply ?? NOTHING;
  });
  dropOthers(needed);
  return { result, complete: [...running.keys()].every((url) => replies.has(url)) };
}

/** The old reply stays until the new one comes. @param {string} url */
export function askAgain(url) {
  running.get(url)?.abort();
  fetchReply(url);
}

/** Asks again whatever failed, or lacked a table. */
export function retryFailures() {
  for (const [url, reply] of replies) if (reply.error || reply.value?.command) replies.delete(url);
  listener();
}
