// @ts-check
// What is being asked: the aim, whether the player has opened, and the pins.
import { button, el, refill } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";

/** @typedef {import("./types.js").Scene} Scene */

/** @type {Record<string, string>} */
const PINS = { "": "free", keep: "keep", play: "play" };

export class Options {
  /** @param {import("./types.js").Act} act */
  constructor(act) {
    this.act = act;
    this.switches = el(".switches");
    this.summary = el("summary");
    this.pins = el(".pins");
    this.details = el("details", {}, this.summary, this.pins);
    this.root = el(".options", {}, this.switches, this.details);
  }

  /** @param {Scene} scene */
  draw({ question, noun, hasOpening, mistake }) {
    const field = mistake && !["table", "hand"].includes(mistake.field) ? mistake.field : null;
    const set = (/** @type {string} */ name, /** @type {string} */ value) => () =>
      this.act({ do: "set", field: name, value });
    const toggle = (
      /** @type {string} */ label,
      /** @type {boolean} */ on,
      /** @type {() => void} */ run,
    ) => button(label, run, "", { "aria-pressed": String(on) });
    refill(this.switches, [question?.objective, question?.opened, noun, hasOpening, field], () => [
      field && button(`Reset ${field}`, set(field, ""), ".primary"),
      question &&
        hasOpening &&
        toggle("I have opened", question.opened, set("opened", question.opened ? "false" : "")),
      question && toggle(`Most ${noun}s`, question.objective === "cards", set("objective", "")),
      question &&
        toggle("Most points", question.objective === "points", set("objective", "points")),
    ]);
    this.details.hidden = !question?.hand.length;
    if (!question) return;
    const pinned = [
      ...question.hand.filter(({ pin }) => pin),
      ...question.melds.filter(({ alone }) => alone),
    ];
    this.summary.textContent = `Pin ${noun}s and melds${pinned.length ? ` (${pinned.length} pinned)` : ""}`;
    refill(this.pins, [question.hand, question.melds], () => [
      el("p", {}, `Tap a ${noun} once to keep it, and again if it must be played.`),
      ...question.hand.map(({ card, pin }) =>
        button(
          [cardFace(card), el("small", {}, PINS[pin])],
          () => this.act({ do: "pin", value: card, from: pin }),
          ".pin",
          {
            "data-pin": pin,
            "aria-label": `Pin ${readCard(card).name}: ${PINS[pin]}`,
          },
        ),
      ),
      question.melds.length > 0 &&
        el("p", {}, "Tap a meld to leave it alone: it may grow, but is not broken."),
      ...question.melds.map(({ cards, alone }) =>
        button(
          cards.map(cardFace),
          () => this.act({ do: "leave", value: cards.join(" "), alone: !alone }),
          ".pin-meld.compact",
          {
            "aria-pressed": String(alone),
            "aria-label": `Leave alone ${cards.join(" ")}`,
          },
        ),
      ),
    ]);
  }
}
