// @ts-check
// Under the steps: why a card is stuck, and the outs.
/** @import { Out, Solved } from "./types.js" */
/** @import { Result } from "./solving.js" */
import { button, el, refill } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { say } from "../common/say.js";
import { extras } from "./verdict.js";

export class Extras {
  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.card = "";
    this.stuck = el(".stuck.compact");
    this.why = el("p", { role: "status" });
    this.outs = el(".outs.compact");
    this.root = el(".extras", {}, this.stuck, this.why, this.outs);
  }

  /**
   * @param {Solved | undefined} best
   * @param {(more: object) => Result} result
   * @param {string} noun
   */
  draw(best, result, noun) {
    this.root.hidden = best?.status !== "optimal" || best.goes_out;
    if (!best || this.root.hidden) return;
    const left = [...new Set(best.boards.plays[0].left)];
    if (!left.includes(this.card)) this.card = "";
    refill(this.stuck, [left, noun], () => [
      el(
        "h3",
        {},
        noun === "tile" ? say("Why is this tile stuck?") : say("Why is this card stuck?"),
      ),
      ...left.map((card) => this.key(card)),
    ]);
    for (const key of this.stuck.querySelectorAll("button"))
      key.ariaPressed = String(key.value === this.card);
    const why = this.card ? result({ why: this.card }) : null;
    this.why.textContent = why
      ? (why.found?.why?.text ?? why.refusal?.message ?? say("Thinking…"))
      : "";
    const { found, refusal } = extras(result);
    const text = found?.outs?.text ?? refusal?.message ?? say("Thinking…");
    refill(this.outs, [text, found?.outs], () => [
      el("h3", {}, say("What would help?")),
      el("p", {}, text),
      ...byGoal(found?.outs?.cards ?? []),
    ]);
  }

  /** @param {string} card */
  key(card) {
    const choose = () => {
      this.card = card;
      this.redraw();
    };
    const label = say("Why: {card}", { card: readCard(card).name });
    return button(cardFace(card), choose, "", { value: card, "aria-label": label });
  }
}

/** @param {Out[]} outs */
function byGoal(outs) {
  const size = (/** @type {Out} */ out) => (out.wins ? 1e6 : (out.points ?? out.cards_played));
  return [...new Set(outs.map(size))]
    .sort((a, b) => b - a)
    .map((count) => {
      const group = outs.filter((out) => size(out) === count);
      let goal =
        "points" in group[0]
          ? say("To shed {count}", { count })
          : say("To play {count}", { count });
      if (group[0].wins) goal = say("To go out");
      const faces = group.flatMap(({ card, copies }) => Array(copies).fill(card).map(cardFace));
      return el(".cards", {}, el("small", {}, goal), el("span", {}, faces));
    });
}
