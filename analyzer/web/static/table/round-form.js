// @ts-check
// A round's end: who went out, and what each of the others has left. It outlasts a refresh.
/** @import { Round, Sheet } from "./types.js" */
/** @import { ScorePad } from "./score-pad.js" */
import { Entry } from "../analyze/entry.js";
import { Position } from "../analyze/position.js";
import { button, el, keepKeys, recall, refill, remember, setChildren } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { newId } from "../common/http.js";
import { say, sayN } from "../common/say.js";

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {number | null} [went_out] null for a blocked round; missing until it is chosen
 * @property {{ points: number | null, cards: string }[]} racks
 */

export class RoundForm {
  /** @type {{ seat: number, entry: Entry, isDone: boolean } | null} the one that is being entered */
  rack = null;

  /** @type {(owner: ScorePad, sheet: Sheet) => RoundForm | null} */
  static resumed(owner, sheet) {
    const kept = recall("sessionStorage", "round", null);
    return kept?.evening === sheet.evening.id ? new RoundForm(owner, sheet, kept.draft) : null;
  }

  /**
   * @param {ScorePad} owner
   * @param {Sheet} sheet
   * @param {Draft} [round] to correct, or to go on with
   */
  constructor(owner, sheet, round) {
    const { names, rounds } = sheet.evening;
    this.owner = owner;
    this.sheet = sheet;
    /** @type {Draft} */
    this.draft = structuredClone(round) ?? { id: newId(), racks: names.map(() => blank()) };
    const { went_out, racks, id } = this.draft;
    if (typeof went_out === "number") racks[went_out] = blank();
    const at = rounds.findIndex((/** @type {Round} */ other) => other.id === id);
    const remove = () =>
      confirm(say("Remove this round?")) && owner.change({ do: "remove_round", round: id });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.save();
    };
    this.who = el(".switches");
    this.racks = el(".stack");
    this.submit = el("button.primary", {}, say("Save the round"));
    this.form = el(
      "form.stack",
      { onsubmit, onkeydown: keepKeys },
      el("h2", {}, say("Round {number}", { number: (at < 0 ? rounds.length : at) + 1 })),
      el("h3", {}, say("Who went out?")),
      this.who,
      this.racks,
      el(
        ".switches",
        {},
        button(say("Cancel"), () => owner.fill(null)),
        at >= 0 && button(say("Remove"), remove),
        this.submit,
      ),
    );
    this.words = el("div", { role: "status" });
    const done = button(say("Save"), () => this.finishRack(), ".primary");
    this.bar = el(".verdict", {}, this.words, done);
    this.root = el(".stack");
  }

  forget() {
    remember("sessionStorage", "round", null);
  }

  keep() {
    remember("sessionStorage", "round", { evening: this.sheet.evening.id, draft: this.draft });
  }

  save() {
    const { id, went_out, racks } = this.draft;
    const written = racks.map(({ cards, points }) => cards || (points ?? ""));
    this.owner.change({ do: "score", round: id, went_out, racks: written });
  }

  /** @param {number} seat */
  enterRack(seat) {
    const { page, pad } = this.owner;
    const { rules, house } = (pad?.sheet ?? this.sheet).evening;
    const setup = { rules, house, hand: this.draft.racks[seat].cards };
    const position = new Position(null, setup, page.redraw, page.closing.signal);
    this.rack = { seat, entry: new Entry(position, page.facts.uploadBytes, "hand"), isDone: false };
    page.guard();
    page.draw();
  }

  /** It is taken over once the server has answered its last tap. */
  finishRack() {
    if (!this.rack) return;
    this.rack.entry.typed.flush();
    this.rack.isDone = true;
    this.owner.page.guard();
    this.owner.page.draw();
  }

  draw() {
    const { rack, draft } = this;
    const shown = rack?.isDone && rack.entry.settled;
    if (rack && shown) {
      const { hand = [], points = 0 } = shown.entered ?? {};
      rack.isDone = false;
      if (!shown.mistake) {
        if (hand.length) draft.racks[rack.seat] = { cards: hand.join(" "), points };
        else if (draft.racks[rack.seat].cards) draft.racks[rack.seat] = blank();
        this.rack = null;
      }
    }
    this.keep();
    setChildren(this.root, this.rack ? [this.bar, this.rack.entry.root] : [this.form]);
    if (this.rack) this.drawRack(this.rack);
    else this.drawForm();
  }

  /** @param {{ entry: Entry, seat: number }} rack */
  drawRack({ entry, seat }) {
    const { shown } = entry.position;
    const name = this.sheet.evening.names[seat];
    const points = shown?.entered?.points ?? 0;
    const title = sayN("{name}: {count} point", "{name}: {count} points", points, { name });
    const alarm = entry.trouble || shown?.mistake?.text;
    entry.draw([]);
    refill(this.words, [title, alarm], () => [
      el("h2", {}, title),
      el(alarm ? "p.mistake" : "p", {}, alarm || say("Enter what is left in this hand.")),
    ]);
  }

  drawForm() {
    const { draft } = this;
    const { names } = this.sheet.evening;
    /** @type {(label: string, seat: number | null) => HTMLElement} */
    const choice = (label, seat) => {
      const choose = () => {
        draft.went_out = seat;
        this.owner.page.draw();
      };
      return button(label, choose, "", { "aria-pressed": String(draft.went_out === seat) });
    };
    const isChosen = draft.went_out !== undefined;
    this.submit.disabled = !isChosen;
    refill(this.who, String(draft.went_out), () => [
      ...names.map(choice),
      choice(say("Nobody: the round is blocked"), null),
    ]);
    const cards = draft.racks.map((rack) => rack.cards);
    refill(this.racks, [String(draft.went_out), cards], () => [
      isChosen && el("h3", {}, say("What is left?")),
      ...names.map((name, seat) => isChosen && seat !== draft.went_out && this.row(name, seat)),
    ]);
  }

  /** @type {(name: string, seat: number) => HTMLElement} */
  row(name, seat) {
    const { points, cards } = this.draft.racks[seat];
    const faces = el(".left.compact", {}, cards ? cards.split(" ").map(cardFace) : []);
    const oninput = () => {
      this.draft.racks[seat] = { cards: "", points: field.value ? field.valueAsNumber : null };
      faces.replaceChildren();
      this.keep();
    };
    const limits = { type: "number", inputmode: "numeric", min: 0, max: 9999, required: true };
    const field = el("input", { ...limits, value: points, placeholder: say("Points"), oninput });
    const label = this.sheet.noun === "tile" ? say("Enter tiles") : say("Enter cards");
    const enter = button(label, () => this.enterRack(seat));
    return el(".rack-row", {}, el("label", {}, el("bdi", {}, name), field), enter, faces);
  }
}

const blank = () => ({ points: null, cards: "" });
