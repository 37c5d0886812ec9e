// @ts-check
// Is this move legal? The table before, the table after, and the verdict.
/** @import { Checked } from "./types.js" */
/** @import { TablePage } from "./page.js" */
import { Panes } from "../analyze/panes.js";
import { Solving } from "../analyze/solving.js";
import { button, el, refill, setChildren } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { noConnection } from "../common/http.js";
import { say } from "../common/say.js";
import { TableEntry } from "./table-entry.js";

export class CheckTool {
  isBusy = true;

  /** @param {TablePage} page */
  constructor(page) {
    this.page = page;
    this.before = new TableEntry(page, "before", "table");
    this.after = new TableEntry(page, "after", "table");
    this.entries = [this.before, this.after];
    this.open = this.after.table ? this.after : this.before;
    /** @type {Solving<Checked>} */
    this.checking = new Solving("check", page.redraw, page.closing.signal);
    this.sides = [
      button(say("1. Before"), () => this.enter(this.before)),
      button(say("2. After"), () => this.enter(this.after)),
    ];
    this.copy = button(say("Same as before"), () => this.after.set({ table: this.before.table }));
    this.next = button(say("Next"), () => this.enter(this.after), ".primary");
    const onchange = () => this.after.set({ opened: this.tick.checked ? "false" : "" });
    /** @type {HTMLInputElement} */
    this.tick = el("input", { type: "checkbox", onchange });
    this.opening = el("label.opening", {}, this.tick, say("The player had not opened yet"));
    this.steps = el(".switches", {}, this.sides, this.copy);
    this.place = el(".entry");
    this.ruling = el(".ruling");
    this.answer = el(".answer", {}, this.opening, this.ruling);
    this.panes = new Panes(page.redraw, [this.next], [this.place, this.answer]);
    this.root = this.panes.root;
  }

  get isOpening() {
    return this.after.position.now.setup.opened === "false";
  }

  /** @param {TableEntry} entry */
  enter(entry) {
    this.open.typed.flush();
    this.open = entry;
    this.page.guard();
    this.panes.show("entry");
  }

  /** @param {string} table before the move */
  startFrom(table) {
    this.before.replace(table);
    this.after.replace("");
    this.enter(this.after);
  }

  /** @param {Blob} photo */
  paste(photo) {
    this.open.paste(photo);
    this.panes.show("entry");
  }

  draw() {
    const { before, after, open, panes, checking } = this;
    setChildren(this.place, [this.steps, open.root]);
    open.draw(this.page.facts.games);
    for (const [at, side] of this.sides.entries())
      side.ariaPressed = String(this.entries[at] === open);
    this.copy.hidden = open !== after || Boolean(after.table) || !before.table;
    this.next.hidden = open === after || panes.isAnswer;
    this.opening.hidden = !after.position.shown?.deck.has_opening;
    if (after.settled) this.tick.checked = this.isOpening;
    const isSettled = Boolean(before.settled && after.settled);
    const keys = { ...this.page.rules, table: before.table, after: after.table };
    checking.follow(isSettled && after.table ? { ...keys, opened: !this.isOpening } : null);
    const { found, refusal } = checking.result();
    this.isBusy = !isSettled || Boolean(after.table && !found && !refusal);
    if (!this.isBusy) this.drawRuling(found, refusal?.message);
    const trouble = checking.isOffline ? noConnection() : open.trouble;
    const alarm = trouble || open.settled?.mistake?.text;
    if (panes.isAnswer) {
      panes.tell(say("Is this move legal?"), "", trouble);
      panes.offerTurn(say("Tables"), false);
    } else if (open === before) {
      panes.tell(say("The table before the move"), say("If it was empty, just go on."), alarm);
      panes.offerTurn("", false);
    } else {
      panes.tell(say("The table after the move"), say("Enter all of it, or take a photo."), alarm);
      panes.offerTurn(say("Check it"), true);
    }
  }

  /** @type {(check: Checked | undefined, refusal?: string) => void} */
  drawRuling(check, refusal) {
    refill(this.ruling, [check, refusal], () => {
      if (refusal) return el("p.mistake", { role: "alert" }, refusal);
      if (!check) return el("p", {}, say("Enter the table after the move."));
      const repair = () => {
        this.page.tools.repair.startFrom(this.after.table, "", "answer");
        this.page.open("repair");
      };
      return [
        el(`p.${check.legal ? "legal" : "not-legal"}`, { role: "status" }, check.text),
        check.legal &&
          button(say("Check the next move"), () => this.startFrom(this.after.table), ".primary"),
        this.after.position.shown?.broken_meld && button(say("Put the table right"), repair),
        ...marked(say("After"), check.after, check.marked_after),
        ...(check.before.length ? marked(say("Before"), check.before, check.marked_before) : []),
      ];
    });
  }
}

/** @type {(title: string, table: string[][], places: number[][]) => HTMLElement[]} */
function marked(title, table, places) {
  const melds = table.map((cards) => cards.map(cardFace));
  for (const [meld, at] of places) {
    const face = melds[meld][at];
    face.classList.add("at-fault");
    face.ariaLabel = say("{card}, at fault", { card: face.ariaLabel ?? "" });
  }
  const rows = melds.map((faces) => el(".group", {}, el(".row", {}, faces)));
  return [el("h3", {}, title), el(".entered.judged.compact", {}, rows)];
}
