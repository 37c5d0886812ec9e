// @ts-check
// Put the table right: the table as it lies, a hand if there is one, and the steps.
/** @import { Repaired } from "../analyze/types.js" */
/** @import { TablePage } from "./page.js" */
import { Answer } from "../analyze/answer.js";
import { Panes } from "../analyze/panes.js";
import { repairKeys, Solving } from "../analyze/solving.js";
import { el } from "../common/dom.js";
import { noConnection } from "../common/http.js";
import { say } from "../common/say.js";
import { TableEntry } from "./table-entry.js";

export class RepairTool {
  isBusy = true;

  /** @param {TablePage} page */
  constructor(page) {
    this.page = page;
    this.entry = new TableEntry(page, "broken", "both");
    /** @type {Solving<Repaired>} */
    this.mending = new Solving("repair", page.redraw, page.closing.signal);
    const apply = (/** @type {{ table: string }} */ { table }) => {
      page.guard();
      this.entry.act({ do: "apply", table });
    };
    this.answer = new Answer(apply, () => {});
    this.best = el("a.button", {}, say("Find my best play in Analyze"));
    this.answer.root.append(this.best);
    this.panes = new Panes(page.redraw, [], [this.entry.root, this.answer.root]);
    this.root = this.panes.root;
  }

  /** @type {(table: string, hand: string, view?: "entry" | "answer") => void} */
  startFrom(table, hand, view = "entry") {
    this.entry.replace(table, hand);
    this.panes.show(view);
  }

  /** @param {Blob} photo */
  paste(photo) {
    this.entry.paste(photo);
    this.panes.show("entry");
  }

  draw() {
    const { entry, mending, panes } = this;
    const { shown, link } = entry.position;
    entry.draw(this.page.facts.games);
    mending.follow(shown && entry.table ? repairKeys(shown) : null);
    const { found, refusal } = mending.result({});
    this.isBusy = !entry.settled || Boolean(mending.keys && !found && !refusal);
    const mistake = shown?.mistake?.text ?? refusal?.message;
    if (!this.isBusy) {
      const notes = [found?.text ?? mistake ?? say("Enter the table as it lies.")];
      this.answer.draw({ notes, plays: found?.board.steps.length ? [found.board] : [] });
    }
    this.best.hidden = !found || !link.hand || found.removed.length > 0;
    this.best.href = `/analyze?${new URLSearchParams(link)}`;
    const help = panes.isAnswer ? "" : say("Enter it as it lies. Add a hand if that may be used.");
    const trouble = mending.isOffline ? noConnection() : entry.trouble;
    panes.tell(say("Put the table right"), help, trouble || mistake);
    if (panes.isAnswer) panes.offerTurn(say("Change"), false);
    else panes.offerTurn(entry.table ? say("Show how") : "", true);
  }
}
