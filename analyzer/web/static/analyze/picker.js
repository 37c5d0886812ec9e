// @ts-check
// Entering a position by tapping. Taps show at once; Python groups them into melds.

import { standsForTag } from "../board/jokers.js";
import { button, el, refill } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { singleTaps } from "./actions.js";
import { Keys } from "./keys.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./types.js").EnteredMeld} EnteredMeld */

export class Picker {
  /**
   * @param {import("./types.js").Act} act
   * @param {() => void} redraw
   */
  constructor(act, redraw) {
    this.act = act;
    this.redraw = redraw;
    /** @type {string | number} "hand", "table", "meld" for a new one, or a meld's index */
    this.target = "table";
    this.once = singleTaps(600);
    this.felt = el(".entered.on-table", { "data-entered": "table" });
    this.rack = el(".entered.on-rack", { "data-entered": "hand" });
    this.tools = {
      meld: button("New meld", () => this.aim("meld"), ".tool"),
      hand: button("Hand", () => this.aim("hand"), ".tool"),
      back: button("⌫", () => act({ do: "undo" }), ".tool.take-back", {
        "aria-label": "Take back",
      }),
    };
    this.keys = new Keys((card) => this.tap(card), Object.values(this.tools));
    this.root = el(".picker", {}, this.felt, this.rack, this.keys.root);
  }

  /** @param {string | number} target */
  aim(target) {
    this.target = target;
    this.redraw();
  }

  /** @param {string} card */
  tap(card) {
    const to = this.target;
    if (to !== "hand") this.target = "table";
    this.act({ do: "tap", value: card, to });
  }

  /**
   * @param {Scene} scene
   * @param {Action[]} waiting
   */
  draw(scene, waiting) {
    const taps = waiting.filter((action) => action.do === "tap");
    const early = (/** @type {boolean} */ toHand) =>
      taps.filter(({ to }) => (to === "hand") === toHand).map(({ value }) => value ?? "");
    const { entered } = scene;
    const all = [...(entered?.table.flatMap((meld) => meld.cards) ?? []), ...(entered?.hand ?? [])];
    this.root.dataset.target = this.target === "hand" ? "hand" : "table";
    this.tools.hand.ariaPressed = String(this.target === "hand");
    this.tools.meld.ariaPressed = String(this.target === "meld");
    this.tools.back.disabled = !scene.canTakeBack && !taps.length;
    this.keys.root.inert = !entered;
    this.keys.draw(scene, [...all, ...early(true), ...early(false)]);
    const table = [entered?.table, entered?.last, early(false), this.target, scene.noun];
    if (refill(this.felt, table, () => this.melds(scene, early(false)))) {
      const aimed = this.felt.querySelector(".aimed");
      if (aimed)
        this.felt.scrollTop = aimed.offsetTop + aimed.offsetHeight + 6 - this.felt.clientHeight;
    }
    const held = () => [
      ...this.cards(entered?.hand ?? [], "hand"),
      ...early(true).map(earlyFace),
      button(entered?.hand.length ? "+" : "+ Your hand", () => this.aim("hand"), ".more", {
        "aria-label": "Add to the hand",
      }),
    ];
    if (refill(this.rack, [entered?.hand, early(true), this.target === "hand"], held)) {
      this.rack.scrollTop = this.rack.scrollHeight;
    }
  }

  /**
   * @param {string[]} cards
   * @param {string | number} from
   * @param {EnteredMeld["standsFor"]} standsFor
   */
  cards(cards, from, standsFor = {}) {
    return cards.map((card, at) => {
      const remove = () => {
        node.disabled = true;
        this.target = from === "hand" ? from : "table";
        this.act({ do: "remove", value: card, from });
      };
      const face = cardFace(card);
      if (standsFor[at]) face.append(standsForTag(standsFor[at]));
      const onclick = (/** @type {MouseEvent} */ event) => this.once(event, remove);
      const node = button(face, onclick, ".key", {
        "data-card": card,
        "aria-label": `Remove ${readCard(card).name}`,
      });
      return node;
    });
  }

  /**
   * @param {Scene} scene
   * @param {string[]} early cards tapped that Python has yet to place
   */
  melds({ entered, noun }, early) {
    if (!entered) return el("p", {}, "Mend the typed position first, or undo.");
    const aimed = this.target === "table" ? entered.last : this.target;
    const melds = entered.table.map(({ cards, fault, locked, standsFor }, index) => {
      const isAimed = index === aimed;
      const more = button("+", () => this.aim(index), ".more", {
        "aria-label": "Add to this meld",
      });
      return el(
        `.group${isAimed ? ".aimed" : ""}${fault ? ".illegal" : ""}`,
        { "data-meld": true },
        el(
          ".row",
          {},
          this.cards(cards, index, standsFor),
          isAimed ? early.map(earlyFace) : [],
          more,
        ),
        (fault || locked) && el("small", {}, fault ?? "Locked by its joker"),
      );
    });
    const isFresh = this.target !== "hand" && typeof aimed !== "number";
    const fresh = button("+ Meld", () => this.aim("meld"), isFresh ? ".more.aimed" : ".more");
    const help = !melds.length && el("p", {}, `Tap the table's ${noun}s meld by meld, then Hand.`);
    return [...melds, ...(typeof aimed === "number" ? [] : early.map(earlyFace)), fresh, help];
  }
}

/** @param {string} card */
const earlyFace = (card) => el("span.key.early", {}, cardFace(card));
