// @ts-check
// A browser would break a line after the dash of "9–11".
import { el } from "./dom.js";

const RANGE = /([0-9AJQK]+[♣♦♥♠]?–[0-9AJQK]+[♣♦♥♠]?)/;

/**
 * The sentence, with each range of cards kept on one line.
 * @param {string} text
 */
export function withWholeRanges(text) {
  const parts = text.split(RANGE).map((part, at) => (at % 2 ? el("span.range", {}, part) : part));
  return parts.length > 1 ? el("span", {}, parts) : text;
}

/**
 * Like `setText`, for a sentence that may name a range.
 * @param {Element} node
 * @param {string | null | undefined} text
 */
export function setSentence(node, text) {
  if (node.textContent !== text) node.replaceChildren(withWholeRanges(text ?? ""));
}
