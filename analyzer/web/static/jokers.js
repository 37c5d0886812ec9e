// @ts-check
// Shows what each bound joker stands for, and which melds it locks.
import { el } from "./dom.js";
import { readCard } from "./faces.js";

const MOST_SHOWN = 2;

/**
 * A label for a joker's face.
 * @param {string[]} cards that it may be read as
 * @returns {HTMLElement}
 */
export function standsForTag(cards) {
  const label = `stands for ${cards.map((card) => readCard(card).name).join(" or ")}`;
  const inks = cards.map(readCard).map(({ look, label }) => el(`b.ink.${look}`, {}, label));
  const shown = cards.length > MOST_SHOWN ? "?" : inks;
  return el("span.meant", { title: label, "aria-hidden": "true" }, shown);
}

/**
 * @param {any} felt
 * @param {import("./protocol.js").Joker[]} jokers
 */
export function markJokers(felt, jokers) {
  for (const meld of felt.table.querySelectorAll(".locked")) meld.classList.remove("locked");
  for (const tag of felt.table.getRootNode().querySelectorAll("[data-id] > .meant")) {
    tag.parentElement.ariaLabel = "joker";
    tag.remove();
  }
  for (const { card, stands_for: cards, locks } of jokers) {
    const node = felt.nodes.get(card);
    if (!node || !felt.table.contains(node)) continue;
    const tag = node.appendChild(standsForTag(cards));
    node.ariaLabel = `joker, ${tag.title}${locks ? ", locks its meld" : ""}`;
    if (locks) node.parentElement.classList.add("locked");
  }
}
