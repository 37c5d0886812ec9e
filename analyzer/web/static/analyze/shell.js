// @ts-check
// What Analyze and Real table share: being mounted, pasted photos, and Streamlit's forms below.
/** @import { Facts, Link, Rules } from "./types.js" */
import { el, mountOnce, recall, remember } from "../common/dom.js";
import { dismissOutageDialog } from "../common/outage.js";

/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {Facts} data
 * @property {(name: string, value: object) => void} setStateValue
 */

export class Shell {
  closing = new AbortController();
  root = el(".board.analysis");
  /** @type {Component["setStateValue"]} */
  setState = () => {};
  told = "";

  /** @param {Facts} facts */
  constructor(facts) {
    this.facts = facts;
    dismissOutageDialog(this.closing.signal);
  }

  /** @param {(photo: Blob) => void} take */
  onPaste(take) {
    const paste = (/** @type {ClipboardEvent} */ { clipboardData }) => {
      const photo = [...(clipboardData?.files ?? [])].find(({ type }) => type.startsWith("image/"));
      if (photo && this.root.isConnected) take(photo);
    };
    document.addEventListener("paste", paste, { signal: this.closing.signal });
  }

  /** @param {Facts} facts */
  receive(facts) {
    this.facts = facts;
  }

  /** @returns {Link | null} the keys that a form has set, once */
  takeOrder() {
    const { order } = this.facts;
    const key = `order ${location.pathname}`;
    if (!order || order.id === recall("sessionStorage", key, "")) return null;
    remember("sessionStorage", key, order.id);
    return order.fields;
  }

  /** @param {Rules | null} shown by the form of house rules; null hides it */
  tellRules(shown) {
    const keys = shown ? { rules: shown.rules, house: shown.house } : {};
    if (JSON.stringify(keys) === this.told) return;
    this.told = JSON.stringify(keys);
    // The time tells Python that this is news, even if it has heard of these rules before.
    this.setState("rules", { ...keys, at: Date.now() });
  }

  /** @type {(path: string, keys: Link) => string} an address to give to others */
  linkTo(path, keys) {
    return `${this.facts.origin || location.origin}/${path}?${new URLSearchParams(keys)}`;
  }

  close() {
    this.closing.abort();
  }
}

/** @type {(component: Component, Page: typeof Shell) => () => void} */
export function mount({ parentElement, data, setStateValue }, Page) {
  /** @type {Shell} */
  const page = mountOnce(parentElement, () => new Page(data));
  page.setState = setStateValue;
  page.receive(data);
  return () => setTimeout(() => page.root.isConnected || page.close());
}
