// @ts-check
// Entering a position by tapping. Taps show at once; the server groups them into melds.
// The table and the rack are drawn small, so that both are in sight. A tap on one opens it large.
/** @import { Act, Edit, Entered, Meanings, Shown } from "./types.js" */

import { standsForTag } from "../board/jokers.js";
import { button, el, refill } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { say } from "../common/say.js";
import { Keys } from "./keys.js";
import { namesOf } from "./options.js";

const WIDTHS = [36, 32, 28, 25, 23, 21, 19, 17]; // of an entered card, in pixels
const RACK_LINE = 14; // cards that must fit on one line of the rack

export class Picker {
  /** @type {string | number} "hand", "drawn" for one card, "table", "meld" for a new one, or an index */
  target = "table";
  /** @type {string | number | null} "hand" or a meld's index, if its cards can be removed */
  opened = null;
  hasDrawn = false;

  /**
   * @param {Act} act
   * @param {() => void} redraw
   * @param {() => void} guard against the second half of a double tap
   * @param {import("./entry.js").Parts} parts
   */
  constructor(act, redraw, guard, parts) {
    this.parts = parts;
    this.reset();
    this.act = act;
    this.redraw = redraw;
    this.guard = guard;
    this.felt = el(".entered.on-table.compact", { "data-entered": "table" });
    this.rack = el(".entered.on-rack.compact", { "data-entered": "hand" });
    this.tools = {
      meld: button("", () => this.aim(this.isForHand ? "table" : "meld"), ".tool"),
      hand: button(say("Hand"), () => this.aim("hand"), ".tool"),
      back: button("⌫", () => act({ do: "undo" }), ".tool.take-back", {
        "aria-label": say("Take back"),
      }),
    };
    const { meld, hand, back } = this.tools;
    const tools = [
      parts === "hand" ? el("span") : meld,
      parts === "both" ? hand : el("span"),
      back,
    ];
    this.keys = new Keys((card) => this.tap(card), tools);
    this.root = el(".picker", {}, this.felt, this.rack, this.keys.root);
    new ResizeObserver(() => this.fit()).observe(this.root);
  }

  get isForHand() {
    return this.target === "hand" || this.target === "drawn";
  }

  /** What comes next is the table, or the others' melds. */
  reset() {
    this.target = this.parts === "hand" ? "hand" : "table";
    this.opened = null;
  }

  /** @type {(target: string | number, opened?: string | number | null) => void} */
  aim(target, opened = null) {
    this.target = target;
    this.opened = opened;
    this.redraw();
  }

  /** @param {string} card */
  tap(card) {
    const to = this.isForHand ? "hand" : this.target;
    if (this.target !== "hand") this.target = "table";
    this.opened = null;
    this.act({ do: "tap", card, to });
  }

  /**
   * @param {Shown} shown
   * @param {Edit[]} waiting
   * @param {boolean} canTakeBack
   */
  draw({ entered, deck }, waiting, canTakeBack) {
    const taps = waiting.filter((edit) => edit.do === "tap");
    const early = (/** @type {boolean} */ toHand) =>
      taps.filter(({ to }) => (to === "hand") === toHand).map(({ card }) => card);
    const hand = entered?.hand ?? [];
    const { isForHand, opened, target, tools } = this;
    this.hasDrawn = true;
    this.root.dataset.target = isForHand ? "hand" : "table";
    tools.hand.ariaPressed = String(isForHand);
    tools.meld.ariaPressed = String(target === "meld");
    tools.meld.textContent = isForHand ? say("Table") : say("New meld");
    tools.back.disabled = !canTakeBack && !taps.length;
    this.keys.root.inert = !entered;
    const onTable = entered?.table.flatMap((meld) => meld.cards) ?? [];
    this.keys.draw(deck, [...onTable, ...hand, ...early(true), ...early(false)]);
    const changes = [
      refill(this.felt, [entered, early(false), target, opened, deck.noun], () =>
        entered
          ? this.melds(entered, early(false), deck.noun)
          : el("p", {}, say("Mend the typed position first, or undo.")),
      ),
      refill(this.rack, [hand, early(true), opened], () => this.held(hand, early(true))),
    ];
    if (changes.includes(true)) this.fit();
  }

  /** The largest cards with which the whole table shows. If none is small enough, it scrolls. */
  fit() {
    const { felt, root } = this;
    const most = (root.clientWidth - 10) / RACK_LINE - 1;
    this.rack.style.setProperty("--w", `${Math.floor(Math.min(most, WIDTHS[0]))}px`);
    for (const width of root.clientWidth ? WIDTHS : []) {
      felt.style.setProperty("--w", `${width}px`);
      if (felt.scrollHeight <= felt.clientHeight) return;
    }
    const aimed = felt.querySelector(".aimed");
    if (aimed) felt.scrollTop = aimed.offsetTop + aimed.offsetHeight + 6 - felt.clientHeight;
  }

  /** @type {(hand: string[], early: string[]) => HTMLElement[]} */
  held(hand, early) {
    if (this.opened === "hand" && hand.length)
      return [...this.removable(hand, "hand"), this.done()];
    const faces = [...hand.map(cardFace), ...early.map(earlyFace)];
    const label = hand.length ? say("Change your hand: {cards}", { cards: namesOf(hand) }) : null;
    const empty = this.parts === "hand" ? say("Tap the keys below") : say("+ Your hand");
    const content = faces.length ? faces : empty;
    return [button(content, () => this.open("hand"), ".whole", { "aria-label": label })];
  }

  /** @param {string | number} place */
  open(place) {
    this.guard();
    this.aim(place, place);
  }

  done() {
    return button(say("Done"), () => this.aim(this.target), ".more");
  }

  /** @type {(cards: string[], place: string | number, meanings?: Meanings) => HTMLElement[]} */
  removable(cards, place, meanings = {}) {
    return cards.map((card, at) => {
      const remove = () => {
        this.guard();
        node.disabled = true;
        if (cards.length === 1) this.opened = null;
        if (place !== "hand") this.target = "table";
        this.act({ do: "remove", card, place });
      };
      const node = button(face(card, meanings[at]), remove, ".key.removable", {
        "data-card": card,
        "aria-label": say("Remove {card}", { card: readCard(card).name }),
      });
      return node;
    });
  }

  /**
   * @param {Entered} entered
   * @param {string[]} early cards tapped that the server has yet to place
   * @param {string} noun
   */
  melds({ table, last }, early, noun) {
    const aimed = this.target === "table" ? last : this.target;
    const melds = table.map(({ cards, fault, locked, stands_for }, index) => {
      const isOpen = index === this.opened;
      const faces = cards.map((card, at) => face(card, stands_for[at]));
      if (index === aimed) faces.push(...early.map(earlyFace));
      const label = say("Change the meld {cards}", { cards: namesOf(cards) });
      const row = isOpen
        ? el(".row", {}, this.removable(cards, index, stands_for), this.done())
        : button(faces, () => this.open(index), ".whole", { "aria-label": label });
      const words = fault ?? (locked && isOpen && say("Locked by its joker"));
      const classes = `${index === aimed ? ".aimed" : ""}${fault ? ".illegal" : ""}`;
      return el(`.group${classes}`, { "data-meld": true }, row, words && el("small", {}, words));
    });
    const isPlaced = typeof aimed === "number";
    const fresh =
      !isPlaced && !this.isForHand && el(".group.aimed.fresh", {}, early.map(earlyFace));
    let help =
      noun === "tile"
        ? say("Tap the table's tiles, one meld (a run or a set) at a time, then Hand.")
        : say("Tap the table's cards, one meld (a run or a set) at a time, then Hand.");
    if (this.parts === "table")
      help = say("Tap what is on the table, one meld (a run or a set) at a time.");
    return [...melds, fresh, !melds.length && el("p", {}, help)];
  }
}

/** @type {(card: string, meanings?: string[]) => HTMLElement} */
function face(card, meanings) {
  const node = cardFace(card);
  if (meanings) node.append(standsForTag(meanings, card));
  return node;
}

/** @param {string} card */
function earlyFace(card) {
  const node = cardFace(card);
  node.classList.add("early");
  return node;
}
