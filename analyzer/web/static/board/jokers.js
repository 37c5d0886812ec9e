// @ts-check
// Shows what each bound or special joker stands for, and which melds it locks.
import { el } from "../common/dom.js";
import { readCard } from "../common/faces.js";
import { listed, say } from "../common/say.js";

const MOST_SHOWN = 2;

/** @param {readonly string[]} cards */
const namesOf = (cards) =>
  listed(
    cards.map((card) => readCard(card).name),
    "or",
  );

/** @type {(cards: readonly string[], face: string) => string} */
function meaningOf(cards, face) {
  if (face === "change") return readCard(cards[0]).label;
  return face === "double" ? listed(cards.map((card) => readCard(card).name)) : namesOf(cards);
}

/**
 * What to say if moving these cards would break up a meld that its joker locks.
 * @param {import("../common/protocol.js").Board} scene
 * @param {import("../common/protocol.js").Joker[]} jokers
 * @param {number[][]} layout afterwards
 */
export function brokenLock(scene, jokers, layout) {
  for (const { card, locks, stands_for } of jokers) {
    const began = scene.home.find((ids) => ids.includes(card));
    const now = layout.find((ids) => ids.includes(card));
    if (locks && began?.some((id) => !now?.includes(id))) {
      const cards = namesOf(stands_for);
      return say("That meld is locked until its joker is replaced with {cards}.", { cards });
    }
  }
  return null;
}

/**
 * A label for a joker's face.
 * @param {string[]} cards that it may be read as
 * @param {string} face the joker's own, if it is a special one
 * @returns {HTMLElement}
 */
export function standsForTag(cards, face = "") {
  const label = say("stands for {cards}", { cards: meaningOf(cards, face) });
  // It lies between two colours, so only its number is certain.
  if (face === "change") {
    return el("span.meant", { title: label, "aria-hidden": "true" }, readCard(cards[0]).label);
  }
  // One rank is written once, since "1 1" would read as eleven. The shapes tell the suits.
  const read = cards.map(readCard);
  const isSet = read.every(({ rank }) => rank === read[0].rank);
  const inks = read.map(({ look, label }, at) =>
    el(`b.ink.${look}${isSet ? ".shaped" : ""}`, {}, isSet && at ? "" : label),
  );
  const shown = cards.length > MOST_SHOWN ? "?" : inks;
  return el("span.meant", { title: label, "aria-hidden": "true" }, shown);
}

/**
 * What the server has said of the jokers, if their melds still lie as it saw them.
 * @param {import("../common/protocol.js").Board} scene
 * @param {number[][]} layout
 */
export function judgedJokers(scene, layout) {
  return scene.jokers.filter(({ card }) => {
    const holds = (/** @type {number[]} */ ids) => ids.includes(card);
    return String(layout.find(holds)) === String(scene.layout.find(holds));
  });
}

/**
 * It touches only what has changed, since a new tag costs a layout.
 * @param {any} felt
 * @param {import("../common/protocol.js").Joker[]} jokers
 */
export function markJokers(felt, jokers) {
  const bound = new Map(jokers.map((joker) => [felt.nodes.get(joker.card), joker]));
  const locked = new Set();
  for (const node of felt.nodes.values()) {
    const joker = bound.has(node) && felt.table.contains(node) ? bound.get(node) : undefined;
    if (joker?.locks) locked.add(node.parentElement);
    const meaning = joker && [joker.stands_for, joker.locks].join();
    if (node.meaning === meaning) continue;
    node.meaning = meaning;
    node.querySelector(".meant")?.remove();
    const { face } = node.dataset;
    const tag = joker && node.appendChild(standsForTag(joker.stands_for, face));
    const [cards, { name }] = [joker ? meaningOf(joker.stands_for, face) : "", readCard(face)];
    if (!tag) node.ariaLabel = name;
    else if (joker.locks)
      node.ariaLabel = say("joker, stands for {cards}, locks its meld", { cards });
    else node.ariaLabel = say("{joker}, stands for {cards}", { joker: name, cards });
  }
  for (const meld of felt.meldNodes.values()) meld.classList.toggle("locked", locked.has(meld));
}
