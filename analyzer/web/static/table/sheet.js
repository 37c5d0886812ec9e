// @ts-check
// An evening's scores, each name's record, and the earlier evenings.
/** @import { EveningTitle, NameRecord, Pad, Sheet } from "./types.js" */
/** @import { ScorePad } from "./score-pad.js" */
import { Sharing } from "../analyze/sharing.js";
import { button, el, refill } from "../common/dom.js";
import { language, listed, say } from "../common/say.js";
import { NamesForm } from "./names-form.js";
import { RoundForm } from "./round-form.js";

const locale = () => language().replace("_", "-");
const signed = (/** @type {number} */ points) =>
  points.toLocaleString(locale(), { signDisplay: "exceptZero" });
const dayOf = (/** @type {EveningTitle} */ { started }) =>
  new Date(started * 1000).toLocaleDateString(locale(), { dateStyle: "medium" });

/** @type {(heads: string[], rows: HTMLElement[], classes: string) => HTMLElement} */
function grid(heads, rows, classes) {
  const cells = heads.map((head) => el("th", { scope: "col" }, el("bdi", {}, head)));
  return el(".grid", {}, el(`table${classes}`, {}, el("tr", {}, cells), rows));
}

/** @type {(head: string | HTMLElement, cells: string[], best?: number | null) => HTMLElement} */
function row(head, cells, best = null) {
  const data = cells.map((text, at) => el(at === best ? "td.best" : "td", {}, text));
  return el("tr", {}, el("th", { scope: "row" }, head), data);
}

export class SheetView {
  /** @param {ScorePad} owner */
  constructor(owner) {
    this.owner = owner;
    this.csv = el("a.button", { download: true }, say("Download CSV"));
    this.sharing = new Sharing(say("Share read-only"), this.csv);
    this.top = el(".stack");
    this.rest = el(".stack");
    this.root = el(".stack", {}, this.top, this.sharing.root, this.rest);
  }

  draw() {
    const { pad, page } = this.owner;
    if (!pad?.sheet) return;
    const { sheet } = pad;
    const evening = sheet.evening.id;
    refill(this.top, [sheet, pad.is_own], () => this.scores(sheet, pad.is_own));
    refill(this.rest, pad, () => [...records(pad.records), ...this.evenings(pad, sheet)]);
    this.sharing.draw(page.linkTo("table", { tool: "score", evening }));
    this.csv.href = `/api/score-pad.csv?${new URLSearchParams({ evening, lang: language() })}`;
  }

  /** @type {(sheet: Sheet, isOwn: boolean) => (HTMLElement | false)[]} */
  scores(sheet, isOwn) {
    const { owner } = this;
    const { evening, scored, totals, leader, game, match_points } = sheet;
    const rows = scored.map(({ scores, winner }, at) => {
      const number = at + 1;
      const isBlocked = evening.rounds[at].went_out === null;
      const name = isBlocked ? say("{number}, blocked", { number }) : String(number);
      const correct = () => owner.fill(new RoundForm(owner, sheet, evening.rounds[at]));
      const label = { "aria-label": say("Correct round {number}", { number }) };
      const head = isOwn ? button(`${name} ✎`, correct, ".small", label) : name;
      return row(head, scores.map(signed), winner);
    });
    const total = row(say("Total"), totals.map(signed), leader);
    total.classList.add("total");
    const won = { name: evening.names[leader ?? 0], points: match_points ?? 0 };
    const add = () => owner.fill(new RoundForm(owner, sheet));
    return [
      el("h2", {}, say("{game}, {day}", { game, day: dayOf(evening) })),
      grid([say("Round"), ...evening.names], [...rows, total], ".scores"),
      leader !== null &&
        totals[leader] >= (match_points ?? Infinity) &&
        el("p", {}, say("{name} has reached {points}, and wins the match.", won)),
      isOwn
        ? button(say("Score round {number}", { number: scored.length + 1 }), add, ".primary")
        : el("p", {}, say("You can only read this pad. It follows the game by itself.")),
    ];
  }

  /** @type {(pad: Pad, sheet: Sheet) => (HTMLElement | false)[]} */
  evenings({ is_own, evenings }, { evening }) {
    const { owner } = this;
    if (!is_own) return [button(say("My own score pad"), () => owner.send(null))];
    const remove = () =>
      confirm(say("Delete this evening and its scores?")) && owner.change({ do: "delete" });
    const others = evenings
      .filter(({ id }) => id !== evening.id)
      .map((other) => {
        const label = say("{day}: {names}", { day: dayOf(other), names: listed(other.names) });
        return button(label, () => owner.send(other.id));
      });
    return [
      el(
        ".switches",
        {},
        button(say("New evening"), () => owner.fill(new NamesForm(owner, true))),
        button(say("Correct a name"), () => owner.fill(new NamesForm(owner, false))),
        button(say("Delete"), remove),
      ),
      others.length > 0 &&
        el("details", {}, el("summary", {}, say("Other evenings")), el(".stack", {}, others)),
    ];
  }
}

/** @param {NameRecord[]} names */
function records(names) {
  const rows = names.map((record) =>
    row(el("bdi", {}, record.name), [
      say("{won} of {count}", { won: record.evenings_won, count: record.evenings }),
      say("{won} of {count}", { won: record.rounds_won, count: record.rounds }),
      signed(record.points),
    ]),
  );
  const heads = [say("Name"), say("Evenings on top"), say("Rounds won"), say("Points")];
  return rows.length ? [el("h3", {}, say("Over all evenings")), grid(heads, rows, ".records")] : [];
}
