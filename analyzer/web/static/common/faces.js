// The face and the back of a card or tile. Their width is the CSS variable --w; see faces.css.
import { el } from "./dom.js";
import { say, sayIn, sayN } from "./say.js";

const SUIT_LETTERS = "cdhs";
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];
const COLOUR_LETTERS = "kborgmwc";
const COLOUR_NAMES = ["black", "blue", "orange", "red", "green", "magenta", "white", "cyan"];
const RANK_LABELS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

function tileName(suit, number) {
  const names = [
    () => say("black {number}", { number }),
    () => say("blue {number}", { number }),
    () => say("orange {number}", { number }),
    () => say("red {number}", { number }),
    () => say("green {number}", { number }),
    () => say("magenta {number}", { number }),
    () => say("white {number}", { number }),
    () => say("cyan {number}", { number }),
  ];
  return names[suit]?.();
}

/** What a card of the reader's language shows for this rank. */
function letterOf(label) {
  const letters = {
    A: () => sayIn("the letter on an ace", "A"),
    J: () => sayIn("the letter on a jack", "J"),
    Q: () => sayIn("the letter on a queen", "Q"),
    K: () => sayIn("the letter on a king", "K"),
  };
  return letters[label]?.() ?? label;
}

function cardName(suit, label) {
  const rank = { A: say("ace"), J: say("jack"), Q: say("queen"), K: say("king") }[label] ?? label;
  const names = [
    () => say("{rank} of clubs", { rank }),
    () => say("{rank} of diamonds", { rank }),
    () => say("{rank} of hearts", { rank }),
    () => say("{rank} of spades", { rank }),
  ];
  return names[suit]?.();
}

/** "1 tile" or "3 cards", where `noun` is "tile" or "card". */
export function countPieces(count, noun) {
  return noun === "tile"
    ? sayN("{count} tile", "{count} tiles", count)
    : sayN("{count} card", "{count} cards", count);
}

const SPECIAL_JOKERS = {
  double: () => say("double joker"),
  change: () => say("colour-change joker"),
  mirror: () => say("mirror joker"),
};

/** What the printed notation says: "7h", "10d", "joker", "r13", "j" or "mirror". */
export function readCard(text) {
  if (Object.hasOwn(SPECIAL_JOKERS, text)) {
    const [rank, name] = [100 + Object.keys(SPECIAL_JOKERS).indexOf(text), SPECIAL_JOKERS[text]()];
    return { tile: true, joker: true, special: text, suit: 99, rank, label: "", name };
  }
  if (text === "j" || text === "joker") {
    return { tile: text === "j", joker: true, suit: 99, rank: 99, label: "", name: say("joker") };
  }
  if (/^[a-z]\d+$/.test(text)) {
    const [suit, label] = [COLOUR_LETTERS.indexOf(text[0]), text.slice(1)];
    const look = COLOUR_NAMES[suit];
    return { tile: true, suit, rank: Number(label), label, look, name: tileName(suit, label) };
  }
  const [suit, label] = [SUIT_LETTERS.indexOf(text.at(-1)), text.slice(0, -1)];
  const [look, rank] = [SUIT_NAMES[suit], RANK_LABELS.indexOf(label) + 1];
  return { tile: false, suit, rank, label: letterOf(label), look, name: cardName(suit, label) };
}

export function cardFace(text) {
  const card = readCard(text);
  const kind = card.tile ? "tile" : card.rank > 10 && !card.joker ? "card.court" : "card";
  return el(
    `.face.${kind}.${card.look ?? "joker"}${card.special ? `.${card.special}` : ""}`,
    { role: "img", "aria-label": card.name, "data-face": text },
    el("span.rank", {}, card.joker && !card.tile ? say("JOKER") : card.label),
    el("span.index"),
    el("span.pip"),
  );
}

/** `noun` is "card" or "tile". */
export function cardBack(noun) {
  return el(`.face.back.${noun}`, { "aria-hidden": "true" });
}
