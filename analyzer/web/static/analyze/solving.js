// @ts-check
// The questions to one of the engine's routes about one position. The plain one goes first.
/** @import { Shown, Solved } from "./types.js" */
import { ask, Refusal } from "../common/http.js";

/**
 * @template [Found=Solved]
 * @typedef {{ found?: Found, refusal?: Refusal }} Result empty while it is on its way
 */

const REST = 350; // milliseconds with no change, before the slower questions are asked
const PATIENCE = 40; // seconds

/**
 * What POST /api/repair takes; null if the position cannot be read.
 * @param {Shown} shown
 */
export function repairKeys({ asked }) {
  if (!asked) return null;
  const { table, hand, rules, house } = asked.keys;
  return { table, hand, rules, house, boards: true };
}

/** @template [Found=Solved] */
export class Solving {
  /** @type {Map<string, Result<Found>>} by the question, and only about the present position */
  results = new Map();
  /** @type {object | null} */
  keys = null;
  isOffline = false;
  /** @type {Promise<unknown>} a quick run of taps must not start a solve each */
  turn = Promise.resolve();
  stale = new AbortController();

  /**
   * @param {string} route
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(route, changed, signal) {
    signal.addEventListener("abort", () => this.stale.abort());
    this.route = route;
    this.changed = changed;
  }

  /** @param {object | null} keys of the position */
  follow(keys) {
    if (JSON.stringify(keys) === JSON.stringify(this.keys)) return;
    this.keys = keys;
    this.forget();
  }

  forget() {
    this.stale.abort();
    this.stale = new AbortController();
    this.results = new Map();
    this.isOffline = false;
  }

  /**
   * What is known of the answer to a question. It is asked when it is first wanted.
   * @param {object} [more] what to ask besides the play
   * @returns {Result<Found>}
   */
  result(more) {
    const name = JSON.stringify(more ?? {});
    const known = this.results.get(name);
    if (known || !this.keys) return known ?? {};
    /** @type {Result<Found>} */
    const result = {};
    this.results.set(name, result);
    const body = { ...this.keys, ...more };
    const { signal } = this.stale;
    const fill = () => this.fill(result, body, signal);
    if (more) setTimeout(fill, "why" in more ? 0 : REST);
    else this.turn = this.turn.then(fill);
    return result;
  }

  /** @type {(result: Result<Found>, body: object, signal: AbortSignal) => Promise<void>} */
  async fill(result, body, signal) {
    const onTrouble = () => {
      this.isOffline = true;
      this.changed();
    };
    try {
      result.found = await ask(this.route, body, { signal, onTrouble, seconds: PATIENCE });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      result.refusal = error;
    }
    this.isOffline = false;
    this.changed();
  }
}
