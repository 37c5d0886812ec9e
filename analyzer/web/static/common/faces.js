// The face and the back of a card or tile. Their width is the CSS variable --w; see faces.css.
import { el } from "./dom.js";

const SUIT_LETTERS = "cdhs";
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];
const COLOUR_LETTERS = "kborgmwc";
const COLOUR_NAMES = ["black", "blue", "orange", "red", "green", "magenta", "white", "cyan"];
const RANK_LABELS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** What the printed notation says: "7h", "10d", "joker", "r13" or "j". */
export function readCard(text) {
  if (text === "j" || text === "joker") {
    return { tile: text === "j", joker: true, suit: 99, rank: 99, label: "", name: "joker" };
  }
  if (/^[a-z]\d+$/.test(text)) {
    const [suit, label] = [COLOUR_LETTERS.indexOf(text[0]), text.slice(1)];
    const look = COLOUR_NAMES[suit];
    return { tile: true, suit, rank: Number(label), label, look, name: `${look} ${label}` };
  }
  const [suit, label] = [SUIT_LETTERS.indexOf(text.at(-1)), text.slice(0, -1)];
  const [look, rank] = [SUIT_NAMES[suit], RANK_LABELS.indexOf(label) + 1];
  return { tile: false, suit, rank, label, look, name: `${RANK_WORDS[label] ?? label} of ${look}` };
}

export function cardFace(text) {
  const card = readCard(text);
  const kind = card.tile ? "tile" : card.rank > 10 && !card.joker ? "card.court" : "card";
  return el(
    `.face.${kind}.${card.look ?? "joker"}`,
    { role: "img", "aria-label": card.name, "data-face": text },
    el("span.rank", {}, card.joker && !card.tile ? "JOKER" : card.label),
    el("span.index"),
    el("span.pip"),
  );
}

/** `noun` is "card" or "tile". */
export function cardBack(noun) {
  return el(`.face.back.${noun}`, { "aria-hidden": "true" });
}
