// @ts-check
// The browser's sentences. A key is its English sentence; docs/languages.md has the rules.

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{ language: string, words: Record<string, string | Record<string, string>> }} Catalogue */

/** @type {Catalogue} */
let catalogue = { language: "en", words: {} };

/** @param {Catalogue} chosen */
export function useCatalogue(chosen) {
  catalogue = chosen;
}

/** The code to send as `lang`, so that the server answers in the page's language. */
export const language = () => catalogue.language;

/** The server marks the page with its visitor's language. English needs no catalogue. */
async function loadCatalogue() {
  const marked = globalThis.document?.documentElement.lang || "en";
  const response = marked === "en" ? null : await fetch(`/api/catalogue?lang=${marked}`);
  if (response?.ok) useCatalogue(await response.json());
}

/** Wait for this before drawing. If the catalogue does not come, the page is in English. */
export const ready = loadCatalogue().catch(() => {});

/** British English lists have no comma before "and", like the server's. */
const locale = () => (catalogue.language === "en" ? "en-GB" : catalogue.language.replace("_", "-"));

/** @type {(sentence: string, values: Values) => string} */
const filled = (sentence, values) =>
  sentence.replace(/\{(\w+)(?::\w+)?\}/g, (gap, name) => String(values[name] ?? gap));

/**
 * As in `say("{name} wins the round", { name })`.
 * @param {string} key
 * @param {Values} values
 */
export function say(key, values = {}) {
  const found = catalogue.words[key];
  return filled(typeof found === "string" ? found : key, values);
}

/**
 * As in `sayN("{count} point", "{count} points", 3)`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} values
 */
export function sayN(one, many, count, values = {}) {
  const forms = catalogue.words[one];
  const found = typeof forms === "object" && forms[new Intl.PluralRules(locale()).select(count)];
  return filled(found || (count === 1 ? one : many), { count, ...values });
}

/**
 * For an English word with two meanings, as in `sayIn("a tie", "Draw")`.
 * @param {string} context
 * @param {string} key
 * @param {Values} values
 */
export function sayIn(context, key, values = {}) {
  const found = catalogue.words[`${context}\x04${key}`];
  return filled(typeof found === "string" ? found : key, values);
}

/**
 * Gives "a, b and c", or "a, b or c".
 * @param {string[]} items
 * @param {"and" | "or"} last
 */
export function listed(items, last = "and") {
  const type = last === "or" ? "disjunction" : "conjunction";
  return new Intl.ListFormat(locale(), { type }).format(items);
}

/**
 * Gives "1 / 4", which keeps its order on a page that reads from right to left.
 * @param {number} step
 * @param {number} total
 */
export function stepCount(step, total) {
  const count = `${step} / ${total}`;
  return globalThis.document?.dir === "rtl" ? `\u2066${count}\u2069` : count;
}
