// @ts-check
// The list of bundled puzzles, by game, level and theme. A modal dialog takes the focus by itself.
import { button, el } from "../common/dom.js";
import { say } from "../common/say.js";

/** @typedef {Record<string, string>} Titles by code */
/**
 * @typedef {object} Choices
 * @property {Titles} games
 * @property {string} game
 * @property {Titles} themes
 * @property {string} theme
 * @property {number} solved
 * @property {{ id: string, title: string }[]} puzzles
 */

/** @type {(select: HTMLSelectElement, titles: Titles, chosen: string) => void} */
export function offer(select, titles, chosen) {
  select.replaceChildren(...Object.entries(titles).map(([code, title]) => new Option(title, code)));
  select.value = chosen;
}

export class Chooser {
  /**
   * @param {(wish: object) => Promise<Choices | undefined>} list
   * @param {(address: Record<string, string>, game: string) => void} open
   */
  constructor(list, open) {
    this.list = list;
    this.open = open;
    this.asked = 0;
    this.game = el("select");
    this.theme = el("select");
    const levels = ["1", "2", "3", "4", "5"].map((level) => new Option(level));
    this.level = el("select", {}, new Option(say("Any"), ""), levels);
    const filters = el(
      ".filters",
      { onchange: () => this.fill(this.game.value, this.theme.value) },
      el("label", {}, say("Game"), this.game),
      el("label", {}, say("Difficulty"), this.level),
      el("label", {}, say("Theme"), this.theme),
    );
    this.sets = el(".tools");
    this.count = el("p", { role: "status" });
    this.puzzles = el(".puzzles");
    const close = button(say("Close"), () => this.root.close());
    const parts = [filters, this.sets, this.count, this.puzzles, close];
    this.root = el("dialog", { "aria-label": say("Choose a puzzle") }, parts);
    this.root.addEventListener("keydown", (/** @type {Event} */ event) => event.stopPropagation());
  }

  /** @type {(game: string, theme: string, sets: [string, Titles][]) => void} */
  show(game, theme, sets) {
    const saved = sets.map(([name, rules]) => button(name, () => this.choose(rules, rules.rules)));
    this.sets.replaceChildren(...(saved.length ? [say("Saved rules"), ...saved] : []));
    this.root.showModal();
    this.fill(game, theme);
  }

  /** @type {(game: string, theme: string) => Promise<void>} */
  async fill(game, theme) {
    const asked = ++this.asked;
    const found = await this.list({ game, theme, level: Number(this.level.value) || null });
    if (asked !== this.asked) return;
    if (!found) return this.root.close();
    offer(this.game, found.games, found.game);
    offer(this.theme, { "": say("Any"), ...found.themes }, found.theme);
    const counts = { solved: found.solved, count: found.puzzles.length };
    this.count.textContent = say("{solved} of {count} solved", counts);
    const choice = (/** @type {Choices["puzzles"][0]} */ { id, title }) =>
      button(title, () => this.choose({ puzzle: id, theme: found.theme }, found.game));
    this.puzzles.replaceChildren(...found.puzzles.map(choice));
  }

  /** @type {(address: Record<string, string>, game: string) => void} */
  choose(address, game) {
    this.root.close();
    this.open(address, game);
  }
}
