// @ts-check
// An entry that keeps to the page's rules, and that changes them when its game is changed.
/** @import { Rules } from "../analyze/types.js" */
/** @import { TablePage } from "./page.js" */
import { Entry } from "../analyze/entry.js";
import { Position } from "../analyze/position.js";

/** @type {(one: Rules, other: Rules | null) => boolean} */
const areSame = (one, other) => one.rules === other?.rules && one.house === other.house;

export class TableEntry extends Entry {
  /** @type {Rules | null} the page's, when they were last compared */
  agreed = null;

  /**
   * @param {TablePage} page
   * @param {string} name under which the browser keeps it
   * @param {import("../analyze/entry.js").Parts} parts
   */
  constructor(page, name, parts) {
    const position = new Position(name, page.rules, page.redraw, page.closing.signal);
    super(position, page.facts.uploadBytes, parts);
    this.page = page;
  }

  /** As it has been entered. */
  get table() {
    return this.position.now.setup.table ?? "";
  }

  /** @type {(table: string, hand?: string) => void} */
  replace(table, hand = "") {
    this.agreed = this.page.rules;
    this.picker.reset();
    this.set({ ...this.page.rules, table, hand, opened: "" });
  }

  shareRules() {
    const { page, settled, agreed } = this;
    if (!settled) return;
    const isOwnChange = areSame(page.rules, agreed);
    this.agreed = page.rules;
    if (areSame(settled.deck, page.rules)) return;
    if (!isOwnChange) return this.set(page.rules);
    page.useRules(settled.deck);
    this.agreed = page.rules;
    page.redraw();
  }
}
