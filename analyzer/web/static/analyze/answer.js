// @ts-check
// The steps of the recommended play, and the other plays to choose from.
/** @import { Play } from "./types.js" */
import { partWords } from "../board/steps.js";
import { button, el, refill, setText } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { withWholeRanges } from "../common/ranges.js";
import { say, sayIn, sayN } from "../common/say.js";
import { Stepper } from "./stepper.js";

/** @param {Play} play */
const movesOf = ({ moved, cards }) =>
  readCard(cards[0]).tile
    ? sayN("moves {count} table tile", "moves {count} table tiles", moved)
    : sayN("moves {count} table card", "moves {count} table cards", moved);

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
    this.simplest = button("", () => {
      const at = this.plays.findIndex((play) => play.is_simplest);
      this.choose(at === this.chosen ? 0 : at);
    });
    const { notes, simplest, stepper, steps, others } = this;
    this.root = el(".answer", {}, notes, stepper.root, simplest, steps, others);
  }

  /** @param {{ plays?: Play[], notes?: string[] }} verdict */
  draw({ plays = [], notes = [] }) {
    const chosen = this.chosen ? JSON.stringify(this.plays[this.chosen]) : "";
    this.plays = plays;
    refill(this.notes, notes, () => notes.map((note) => el("p", {}, note)));
    this.others.hidden = plays.length < 2;
    setText(this.summary, say("Other plays ({count})", { count: plays.length - 1 }));
    const at = plays.findIndex((play) => JSON.stringify(play) === chosen);
    this.choose(Math.max(at, 0));
  }

  /** @param {number} chosen */
  choose(chosen) {
    const { plays } = this;
    const steps = plays[chosen]?.steps ?? [];
    this.chosen = chosen;
    this.stepper.show(plays[chosen] ?? null);
    refill(this.steps, steps, () =>
      steps.map(({ text, part }, at) => {
        const endsPart = at + 1 < steps.length && steps[at + 1].part !== part;
        return el(
          "li",
          {},
          withWholeRanges(text),
          endsPart && el("small", {}, partWords(steps, at + 1)),
        );
      }),
    );
    const simplest = plays.find((play) => play.is_simplest);
    this.simplest.hidden = !simplest;
    this.simplest.ariaPressed = String(simplest === plays[chosen]);
    if (simplest) {
      const values = { moves: movesOf(simplest), more: plays[0].moved };
      setText(this.simplest, say("Simplest play: {moves}, not {more}", values));
    }
    refill(this.list, [plays, chosen], () => plays.map((play, at) => this.choice(play, at)));
  }

  /**
   * @param {Play} play
   * @param {number} at
   */
  choice(play, at) {
    const { size, keeps_jokers, is_simplest, played, left } = play;
    const row = (/** @type {string} */ name, /** @type {string[]} */ cards) =>
      cards.length > 0 &&
      el("span.cards.compact", {}, el("small", {}, name), el("span", {}, cards.map(cardFace)));
    const pick = () => {
      this.choose(at);
      this.reveal();
    };
    const facts = [size, movesOf(play), is_simplest && say("simplest")];
    if (keeps_jokers) facts.push(say("keeps the jokers"));
    const title = el("b", {}, facts.filter(Boolean).join(" · "));
    const rows = [row(sayIn("these cards", "Play"), played), row(say("Keep"), left)];
    return button([title, ...rows], pick, ".play", { "aria-pressed": String(at === this.chosen) });
  }
}
