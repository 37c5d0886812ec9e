// @ts-check
// A key for every card of the game, with up to three tools among them.
import { el, refill } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { say } from "../common/say.js";

export class Keys {
  /**
   * @param {(card: string) => void} pick
   * @param {HTMLElement[]} tools
   */
  constructor(pick, tools) {
    this.pick = pick;
    this.tools = tools;
    this.root = el(".keys");
  }

  /**
   * The keys are built once for a game, so that they keep the focus and every tap.
   * @param {import("./types.js").Deck} deck
   * @param {string[]} used the copies that are taken
   */
  draw({ suits, joker, jokers, special_jokers, copies }, used) {
    refill(this.root, [suits, jokers, special_jokers], () => {
      const tools = [jokers ? this.key(joker) : el("span"), ...this.tools];
      const rows = suits.map((suit) => suit.map((card) => this.key(card)));
      // Thirteen ranks leave one place in each suit's two lines.
      if (suits.length === 4 && suits[0].length === 13)
        for (const [at, tool] of tools.entries()) rows[at].push(tool);
      else rows.push(tools);
      const special = [...new Set(special_jokers)].map((card) => this.key(card));
      const last = special.length > 0 && el(".suit.special", {}, special);
      return [...rows.map((row) => el(".suit", {}, row)), last];
    });
    for (const key of this.root.querySelectorAll("[data-pick]")) {
      const card = key.dataset.pick;
      const taken = used.filter((other) => other === card).length;
      const special = special_jokers.filter((other) => other === card).length;
      const left = Math.max((card === joker ? jokers : special || copies) - taken, 0);
      key.dataset.left = left;
      key.ariaDisabled = String(!left);
      key.ariaLabel = say("{card}, {left} left", { card: readCard(card).name, left });
      key.lastChild.textContent = "•".repeat(left);
    }
  }

  /** @param {string} card */
  key(card) {
    const key = el("button.key", { type: "button", "data-pick": card }, cardFace(card), el("i"));
    key.addEventListener("click", () => key.dataset.left !== "0" && this.pick(card));
    return key;
  }
}
