// @ts-check
// The steps of the recommended play, and the other plays to choose from.
/** @import { Play } from "./types.js" */
import { button, el, refill, setText } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { say, sayIn } from "../common/say.js";
import { Stepper } from "./stepper.js";

export class Answer {
  /**
   * @param {(play: Play) => void} apply
   * @param {() => void} reveal brings the stepper into view
   */
  constructor(apply, reveal) {
    this.reveal = reveal;
    /** @type {Play[]} */
    this.plays = [];
    this.chosen = 0;
    this.stepper = new Stepper(apply);
    this.notes = el(".notes");
    this.steps = el("ol.step-list", { "aria-label": say("Steps") });
    this.summary = el("summary");
    this.list = el(".plays", { role: "group", "aria-label": say("Plays") });
    this.others = el("details", {}, this.summary, this.list);
    this.root = el(".answer", {}, this.notes, this.stepper.root, this.steps, this.others);
  }

  /** @param {import("./verdict.js").Verdict} verdict */
  draw({ plays = [], notes = [] }) {
    const isSame = JSON.stringify(plays[this.chosen]) === JSON.stringify(this.plays[this.chosen]);
    this.plays = plays;
    refill(this.notes, notes, () => notes.map((note) => el("p", {}, note)));
    this.others.hidden = plays.length < 2;
    setText(this.summary, say("Other plays ({count})", { count: plays.length - 1 }));
    this.choose(isSame ? this.chosen : 0);
  }

  /** @param {number} chosen */
  choose(chosen) {
    const { plays } = this;
    const steps = plays[chosen]?.steps ?? [];
    this.chosen = chosen;
    this.stepper.show(plays[chosen] ?? null);
    refill(this.steps, steps, () => steps.map((step) => el("li", {}, step.text)));
    refill(this.list, [plays, chosen], () => plays.map((play, at) => this.choice(play, at)));
  }

  /**
   * @param {Play} play
   * @param {number} at
   */
  choice({ size, keeps_jokers, played, left }, at) {
    const row = (/** @type {string} */ name, /** @type {string[]} */ cards) =>
      cards.length > 0 &&
      el("span.cards.compact", {}, el("small", {}, name), el("span", {}, cards.map(cardFace)));
    const pick = () => {
      this.choose(at);
      this.reveal();
    };
    const title = el("b", {}, keeps_jokers ? say("{size} · Keeps the jokers", { size }) : size);
    const rows = [row(sayIn("these cards", "Play"), played), row(say("Keep"), left)];
    return button([title, ...rows], pick, ".play", { "aria-pressed": String(at === this.chosen) });
  }
}
