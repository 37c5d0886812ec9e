// @ts-check
// The plays to choose from, and the steps of the one chosen.
import { button, el, refill } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { Stepper } from "./stepper.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Play} Play */

export class Answer {
  /**
   * @param {(event: MouseEvent, play: Play) => void} apply
   * @param {() => void} reveal brings the stepper into view
   */
  constructor(apply, reveal) {
    this.reveal = reveal;
    /** @type {Play[]} */
    this.plays = [];
    this.version = "";
    this.chosen = 0;
    this.stepper = new Stepper(apply);
    this.notes = el(".notes");
    this.steps = el("ol.step-list", { "aria-label": "Steps" });
    this.list = el(".plays", { role: "group", "aria-label": "Plays" });
    this.root = el(".answer", {}, this.notes, this.stepper.root, this.steps, this.list);
  }

  /** @param {Scene} scene */
  draw({ plays, notes, version }) {
    const asked = plays.findIndex((play) => play.asked);
    const isAsked = asked >= 0 && !this.plays.some((play) => play.asked);
    if (version !== this.version || this.chosen >= plays.length) this.chosen = 0;
    this.plays = plays;
    this.version = version;
    refill(this.notes, notes, () => notes.map((note) => el("p", {}, note)));
    this.choose(isAsked ? asked : this.chosen);
    if (isAsked) this.reveal();
  }

  /** @param {number} chosen */
  choose(chosen) {
    const { plays } = this;
    const steps = plays[chosen]?.steps ?? [];
    this.chosen = chosen;
    this.stepper.show(plays[chosen] ?? null);
    refill(this.steps, steps, () => steps.map((step) => el("li", {}, step.text)));
    refill(this.list, [plays, chosen], () =>
      plays.length > 0
        ? [el("h3", {}, "Plays"), ...plays.map((play, at) => this.choice(play, at))]
        : [],
    );
  }

  /**
   * @param {Play} play
   * @param {number} at
   */
  choice({ size, label, played, left }, at) {
    const row = (/** @type {string} */ name, /** @type {string[]} */ cards) =>
      cards.length > 0 &&
      el("span.cards.compact", {}, el("small", {}, name), el("span", {}, cards.map(cardFace)));
    const pick = () => {
      this.choose(at);
      this.reveal();
    };
    const title = el("b", {}, label ? `${size} · ${label}` : size);
    return button([title, row("Play", played), row("Keep", left)], pick, ".play", {
      "aria-pressed": String(at === this.chosen),
    });
  }
}
