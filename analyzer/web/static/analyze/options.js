// @ts-check
// What is being asked: what the help is for, whether the player has opened, and the pins.
/** @import { Act, Asked, Shown } from "./types.js" */
import { button, el, keepKeys, recall, refill, remember, setText } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { listed, say } from "../common/say.js";

export const isForWinning = () => recall("localStorage", "help for", "most") === "winning";

/** @type {(label: string, on: boolean, run: () => void) => HTMLElement} */
const toggle = (label, on, run) => button(label, run, "", { "aria-pressed": String(on) });

export class Options {
  /**
   * @param {Act} act
   * @param {HTMLElement} sharing
   */
  constructor(act, sharing) {
    this.act = act;
    this.switches = el(".switches");
    this.sizes = el("input", { maxlength: 40, enterkeyhint: "done", placeholder: "7 12 3" });
    this.sizes.addEventListener("change", () => this.set({ others: this.sizes.value }));
    this.sizes.addEventListener("keydown", keepKeys);
    this.sizesShown = "";
    this.sizesLabel = el("span");
    this.others = el("label.others", {}, this.sizesLabel, this.sizes);
    this.summary = el("summary");
    this.pins = el(".pins");
    this.details = el("details", {}, this.summary, this.pins);
    const check = el("a.button", { href: "/table?tool=check" }, say("Is the next move legal?"));
    this.root = el(".options", {}, this.switches, this.others, this.details, check, sharing);
  }

  /** @param {Record<string, string>} fields */
  set(fields) {
    this.act({ do: "set", fields });
  }

  /** @type {(help: string, objective: string) => () => void} */
  aim(help, objective) {
    return () => {
      remember("localStorage", "help for", help);
      this.set({ objective });
    };
  }

  /** @param {Shown} shown */
  draw({ asked, deck, mistake, position, missing_pins }) {
    const [wins, isTiles] = [isForWinning(), deck.noun === "tile"];
    const field = mistake && !["table", "hand"].includes(mistake.field) ? mistake.field : null;
    const facts = [asked?.objective, asked?.opened, deck, field, wins, missing_pins];
    refill(this.switches, facts, () => [
      field && button(resetLabel(field), () => this.set({ [field]: "" }), ".primary"),
      ...(asked ? this.aims(asked, isTiles, wins) : []),
      asked &&
        deck.has_opening &&
        toggle(say("I have opened"), asked.opened, () =>
          this.set({ opened: asked.opened ? "false" : "" }),
        ),
      missing_pins && button(say("Forget those conditions"), () => this.act({ do: "drop_pins" })),
    ]);
    const others = position.others ?? "";
    if (others !== this.sizesShown) this.sizes.value = others; // not over what is being typed
    this.sizesShown = others;
    this.others.hidden = !wins && !others;
    setText(
      this.sizesLabel,
      isTiles
        ? say("Tiles that each other player holds, from the next player on")
        : say("Cards that each other player holds, from the next player on"),
    );
    this.details.hidden = !asked?.hand.length;
    if (asked) this.drawPins(asked, isTiles);
  }

  /** @type {(asked: Asked, isTiles: boolean, wins: boolean) => HTMLElement[]} */
  aims({ objective }, isTiles, wins) {
    const most = isTiles ? say("Most tiles") : say("Most cards");
    return [
      toggle(most, !wins && objective === "cards", this.aim("most", "")),
      toggle(say("Most points"), !wins && objective === "points", this.aim("most", "points")),
      toggle(say("Winning"), wins, this.aim("winning", "")),
    ];
  }

  /** @type {(asked: Asked, isTiles: boolean) => void} */
  drawPins({ hand, melds }, isTiles) {
    const count = hand.filter(({ pin }) => pin).length + melds.filter(({ alone }) => alone).length;
    const title = isTiles
      ? say("Conditions: tiles to keep or play")
      : say("Conditions: cards to keep or play");
    setText(this.summary, count ? say("{title} ({count} chosen)", { title, count }) : title);
    /** @type {Record<string, string>} */
    const names = { "": say("free"), keep: say("keep"), play: say("play") };
    const help = isTiles
      ? say("Tap a tile once to keep it, and again if it must be played.")
      : say("Tap a card once to keep it, and again if it must be played.");
    refill(this.pins, [hand, melds], () => [
      el("p", {}, help),
      ...hand.map(({ card, pin }) =>
        button(
          [cardFace(card), el("small", {}, names[pin])],
          () => this.act({ do: "pin", card, was: pin }),
          ".pin",
          {
            "data-pin": pin,
            "aria-label": say("Condition for {card}: {pin}", {
              card: readCard(card).name,
              pin: names[pin],
            }),
          },
        ),
      ),
      melds.length > 0 &&
        el("p", {}, say("Tap a meld to leave it alone: it may grow, but is not broken.")),
      ...melds.map(({ cards, alone }) =>
        button(
          cards.map(cardFace),
          () => this.act({ do: "leave", meld: cards.join(" "), alone: !alone }),
          ".pin-meld.compact",
          {
            "aria-pressed": String(alone),
            "aria-label": say("Leave alone {cards}", { cards: namesOf(cards) }),
          },
        ),
      ),
    ]);
  }
}

/** @param {string[]} cards */
export const namesOf = (cards) => listed(cards.map((card) => readCard(card).name));

/** @param {string} field */
function resetLabel(field) {
  if (["play", "keep", "leave"].includes(field)) return say("Remove these conditions");
  return field === "house" ? say("Remove the house rules") : say("Reset this setting");
}
