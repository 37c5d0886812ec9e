// @ts-check
// The position, and all that it has been. The server only says what an edit makes of it.
/** @import { Edit, Link, Setup, Shown } from "./types.js" */
import { recall, remember } from "../common/dom.js";
import { ask, Refusal, writeAddress } from "../common/http.js";

/** @typedef {{ setup: Setup, by?: string }} Version `by` is the kind of edit that made it */

export const LINK_KEYS = "rules table hand opened objective house play keep leave others".split(
  " ",
);
const DEPTH = 200;

/** @type {(keys: Setup) => Link} */
const linkOf = (keys) =>
  Object.fromEntries(LINK_KEYS.filter((key) => keys[key]).map((key) => [key, keys[key]]));
/** @type {(one: Setup, other: Setup) => boolean} */
const isSame = (one, other) => JSON.stringify(linkOf(one)) === JSON.stringify(linkOf(other));
const isBlank = (/** @type {Setup} */ { table, hand }) => !table && !hand;
const addressLink = () => linkOf(Object.fromEntries(new URLSearchParams(location.search)));

export class Position {
  /** @type {Shown | null} */
  shown = null;
  /** @type {Edit[]} those that the server has yet to answer, in order */
  waiting = [];
  notice = ""; // why the last edit was refused
  isOffline = false;

  /**
   * @param {string | null} name under which it outlasts a refresh
   * @param {Setup} setup to begin with, if none has been kept
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(name, setup, changed, signal) {
    this.name = name;
    this.changed = changed;
    this.signal = signal;
    const kept = name && recall("sessionStorage", name, null);
    /** @type {Version[]} */
    this.past = kept?.past ?? [];
    /** @type {Version} */
    this.now = kept?.now ?? { setup };
  }

  get link() {
    return linkOf(this.now.setup);
  }

  /** Whether it had a hand before the last change. */
  get hadHand() {
    return Boolean(this.past.at(-1)?.setup.hand);
  }

  /** Have it read for the first time. `changed` is not called until that is answered. */
  start() {
    this.waiting.push({ do: "read" });
    this.work();
  }

  /** @param {Edit} edit or "undo", or "read" */
  act(edit) {
    this.waiting.push(edit);
    if (this.waiting.length === 1) this.work();
    this.changed();
  }

  async work() {
    while (this.waiting.length && !this.signal.aborted) {
      try {
        await this.make(this.waiting[0]);
      } catch (error) {
        if (this.signal.aborted) return;
        if (!(error instanceof Refusal)) throw error;
        this.notice = error.message;
        if (!this.shown && !isBlank(this.now.setup)) {
          this.now = { setup: {} }; // a link that is too long to be read at all
          this.waiting.push({ do: "read" });
        }
      }
      this.isOffline = false;
      this.waiting.shift();
      // Drawing may act again, and `act` starts the work when it finds nothing waiting.
      const isDone = !this.waiting.length;
      this.changed();
      if (isDone) return;
    }
  }

  /** @param {Edit} edit */
  async make(edit) {
    const from = (edit.do === "undo" && this.past.at(-1)) || this.now;
    const isChange = !["undo", "read"].includes(edit.do);
    const onTrouble = () => {
      this.isOffline = true;
      this.changed();
    };
    const body = { position: from.setup, edit: isChange ? edit : null };
    /** @type {Shown} */
    const shown = await ask("edit", body, { signal: this.signal, onTrouble });
    if (edit.do === "undo") this.past.pop();
    const isNew = isChange && !isSame(shown.position, from.setup);
    if (isNew) this.past = [...this.past.slice(1 - DEPTH), from];
    if (edit.do !== "read") this.notice = "";
    this.now = { setup: shown.position, by: isNew ? edit.do : from.by };
    this.shown = shown;
    this.save();
  }

  save() {
    if (this.name) remember("sessionStorage", this.name, { now: this.now, past: this.past });
  }
}

/** Analyze's position, which the address holds too. */
export class LinkedPosition extends Position {
  /**
   * @param {string} game for a position that has no cards yet
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(game, changed, signal) {
    super("position", {}, changed, signal);
    this.path = location.pathname;
    const linked = addressLink();
    const isLinked = Object.keys(linked).length > 0;
    if (isLinked && !isSame(linked, this.now.setup)) {
      if (!isBlank(this.now.setup)) this.past.push(this.now);
      this.now = { setup: linked };
    }
    const isOtherGame = !isLinked && isBlank(this.now.setup) && this.now.setup.rules !== game;
    if (isOtherGame) this.now = { setup: { rules: game } };
    this.written = linked;
  }

  /** Open the link that Back or Forward has led to. A bare address gets the position again. */
  followAddress() {
    if (location.pathname !== this.path) return;
    const linked = addressLink();
    if (isSame(linked, this.written)) return;
    if (isSame(linked, {})) return this.save();
    this.written = linked;
    const fields = Object.fromEntries(LINK_KEYS.map((key) => [key, linked[key] ?? ""]));
    this.act({ do: "set", fields });
  }

  /** The address is replaced, so that Back leaves the page and Undo takes back a tap. */
  save() {
    super.save();
    if (this.shown?.asked) {
      const [{ rules, house }, { table = "", hand = "" }] = [this.shown.deck, this.link];
      remember("sessionStorage", "analyzed", { rules, house, table, hand }); // for Real table
    }
    if (location.pathname !== this.path) return;
    writeAddress(this.link);
    this.written = addressLink();
  }
}
