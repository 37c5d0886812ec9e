// @ts-check
// Entering a position by tapping. Taps show at once; Python groups them into melds.
import { button, el, refill } from "../dom.js";
import { cardFace, readCard } from "../faces.js";
import { standsForTag } from "../jokers.js";
import { singleTaps } from "./actions.js";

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
    this.keys = el(".keys");
    this.tools = {
      meld: button("New meld", () => this.aim("meld"), ".tool"),
      hand: button("Hand", () => this.aim("hand"), ".tool"),
      back: button("⌫", () => act({ do: "undo" }), ".tool.take-back", {
        "aria-label": "Take back",
      }),
    };
    this.root = el(".picker", {}, this.felt, this.rack, this.keys);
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
    this.drawKeys(scene, [...all, ...early(true), ...early(false)]);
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
   * The keys are built once for a game, so that they keep the focus and every tap.
   * @param {Scene} scene
   * @param {string[]} used
   */
  drawKeys({ suits, joker, jokers, copies, entered }, used) {
    refill(this.keys, [suits, jokers], () => {
      const { meld, hand, back } = this.tools;
      const tools = [jokers ? this.key(joker) : el("span"), meld, hand, back];
      const rows = suits.map((suit) => suit.map((card) => this.key(card)));
      // Thirteen ranks leave one place in each suit's two lines.
      if (suits.length === 4 && suits[0].length === 13)
        for (const [at, row] of rows.entries()) row.push(tools[at]);
      else rows.push(tools);
      return rows.map((row) => el(".suit", {}, row));
    });
    for (const key of this.keys.querySelectorAll("[data-pick]")) {
      const card = key.dataset.pick;
      const taken = used.filter((other) => other === card).length;
      const left = entered ? Math.max((card === joker ? jokers : copies) - taken, 0) : 0;
      key.dataset.left = left;
      key.ariaDisabled = String(!left);
      key.ariaLabel = `${readCard(card).name}, ${left} left`;
      key.lastChild.textContent = "•".repeat(left);
    }
  }

  /** @param {string} card */
  key(card) {
    const key = el("button.key", { type: "button", "data-pick": card }, cardFace(card), el("i"));
    key.addEventListener("click", () => key.dataset.left !== "0" && this.tap(card));
    return key;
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
