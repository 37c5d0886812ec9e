// @ts-check
// One play, step by step, to be followed at a real table.

import { Felt } from "../board/felt.js";
import { markJokers } from "../board/jokers.js";
import { inheritPlaces } from "../board/placement.js";
import { brokenPieces, partWords, stepMarks } from "../board/steps.js";
import { button, el, setText } from "../common/dom.js";
import { setSentence } from "../common/ranges.js";
import { say, sayIn, stepCount } from "../common/say.js";

/** @typedef {import("./types.js").Play} Play */

export class Stepper {
  /** @param {(play: Play) => void} apply */
  constructor(apply) {
    /** @type {Play | null} */
    this.play = null;
    this.step = 0;
    this.felt = new Felt();
    this.caption = el("p.caption", { role: "status" });
    this.part = el("p.part");
    this.count = el("span.chip");
    this.back = button(sayIn("a step", "Back"), () => this.go(this.step - 1));
    this.next = button(say("Next"), () => this.go(this.step + 1));
    this.apply = button("", () => this.play && apply(this.play));
    const buttons = el(".step-buttons", {}, this.back, this.count, this.next, this.apply);
    const { table, hand } = this.felt;
    this.root = el(".stepper", {}, this.caption, this.part, table, hand, buttons);
    let width = 0;
    new ResizeObserver(() => {
      if (width === this.root.clientWidth) return;
      width = this.root.clientWidth;
      this.layOut();
    }).observe(this.root);
  }

  /** @param {Play | null} play */
  show(play) {
    const isSame = JSON.stringify(play?.steps) === JSON.stringify(this.play?.steps);
    const hasSameCards = String(play?.cards) === String(this.play?.cards);
    this.play = play;
    this.root.hidden = !play;
    if (isSame && hasSameCards) return;
    this.step = 0;
    this.layOut();
  }

  /** Going through the steps unseen makes the felt as tall as they need, so it will not grow. */
  layOut() {
    if (!this.play || !this.root.clientWidth) return;
    const { step } = this;
    this.felt.melds = [];
    this.felt.resize();
    for (let at = 0; at <= this.play.steps.length; at++) this.go(at, true);
    this.felt.melds = [];
    for (let at = 0; at <= step; at++) this.go(at, true);
  }

  /** @param {number} step */
  go(step, still = false) {
    if (!this.play) return;
    const { steps, start, held, cards, idea, played } = this.play;
    const now = steps[step - 1];
    const { layout, jokers } = now ?? start;
    const own = layout.flat().filter((id) => held.includes(id));
    const marks = { ...stepMarks(steps, step, held), own };
    const melds = inheritPlaces(layout, this.felt.melds);
    const faults = brokenPieces(now ?? start);
    const view = { cards, melds, order: held, marks, faults, spareRows: 0 };
    this.felt.hand.hidden = !held.length;
    this.felt.draw(view, { still, duration: 500 });
    markJokers(this.felt, jokers);
    this.step = step;
    const marked = say("Play the marked ones from your hand");
    const opening = idea ?? (played.length ? marked : say("Press Next to see each step"));
    setSentence(this.caption, say("{sentence}.", { sentence: now?.text ?? opening }));
    setText(this.part, partWords(steps, step));
    setText(this.count, stepCount(step, steps.length));
    setText(this.apply, played.length ? say("Apply the play") : say("Apply the repair"));
    this.back.disabled = !step;
    this.next.disabled = step === steps.length;
    this.next.classList.toggle("primary", step < steps.length);
    this.apply.classList.toggle("primary", step === steps.length);
  }
}
