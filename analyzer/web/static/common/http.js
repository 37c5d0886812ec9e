// @ts-check
// A question to the server. Each is safe to send twice, so it is sent until it is answered.
import { language, say } from "./say.js";

const FIRST_WAIT = 500;
const LAST_WAIT = 4000;

/** The server has read the question, and says no. Its message is for the player. */
export class Refusal extends Error {
  /** @param {{ code: string, text: string }} error */
  constructor({ code, text }) {
    super(text);
    this.code = code;
  }
}

export const noConnection = () =>
  say("No connection. What you do is kept, and is sent when the connection is back.");

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("x");

/**
 * Rejects with a `Refusal`, or with the signal's reason once that is aborted.
 * @param {string} path after /api/
 * @param {object} body
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {() => void} options.onTrouble called whenever a try has failed
 * @param {number} [options.seconds] for one try; a phone that has slept may never hear of it
 * @returns {Promise<any>}
 */
export async function ask(path, body, { signal, onTrouble, seconds = 8 }) {
  for (let wait = FIRST_WAIT; ; wait = Math.min(2 * wait, LAST_WAIT)) {
    signal.throwIfAborted();
    const answer = await fetch(`/api/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ ...body, lang: language() }),
      signal: AbortSignal.timeout(seconds * 1000),
    })
      .then((response) => response.json())
      .catch(() => null);
    signal.throwIfAborted();
    if (answer?.error) throw new Refusal(answer.error);
    if (answer) return answer;
    onTrouble();
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/**
 * Put these keys in the address, with no word to Streamlit. A picked language stays.
 * @param {Record<string, string>} keys
 * @param {"replaceState" | "pushState"} how
 */
export function writeAddress(keys, how = "replaceState") {
  const lang = new URLSearchParams(location.search).get("lang");
  const query = String(new URLSearchParams(lang ? { ...keys, lang } : keys));
  try {
    if (`?${query}` !== (location.search || "?"))
      history[how](history.state, "", query ? `?${query}` : location.pathname);
  } catch {
    // Safari refuses more than 100 changes in a few seconds. The next one catches up.
  }
}
