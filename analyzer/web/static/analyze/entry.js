// @ts-check
// Entering a table, a hand or both: by tapping, by typing or from photos.
/** @import { Edit, Game, Rules, Shown } from "./types.js" */
/** @import { Position } from "./position.js" */
import { button, el, refill, setText } from "../common/dom.js";
import { noConnection } from "../common/http.js";
import { say } from "../common/say.js";
import { guardDoubleTaps } from "../common/taps.js";
import { Photos } from "./photos.js";
import { Picker } from "./picker.js";
import { TypedFields } from "./typed.js";

/** @typedef {"table" | "hand" | "both"} Parts */

export class GameChooser {
  /** @type {Game[]} */
  games = [];

  /** @param {(game: Game) => void} choose */
  constructor(choose) {
    this.root = el("select", { "aria-label": say("Game") });
    this.root.addEventListener("change", () => choose(this.games[this.root.selectedIndex]));
  }

  /** @type {(games: Game[], chosen: Rules) => void} */
  draw(games, { rules, house }) {
    this.games = games;
    refill(this.root, games, () =>
      games.map((game) => el("option", { value: game.rules }, game.title)),
    );
    this.root.selectedIndex = games.findLastIndex(
      (game) => game.rules === rules && (game.house ?? house) === house,
    );
  }
}

export class Entry {
  /**
   * @param {Position} position
   * @param {number} uploadBytes
   * @param {Parts} parts
   */
  constructor(position, uploadBytes, parts = "both") {
    const act = (/** @type {Edit} */ edit) => this.act(edit);
    this.position = position;
    this.root = el(".entry", { "data-parts": parts });
    this.undo = button(say("Undo"), () => act({ do: "undo" }));
    const guard = guardDoubleTaps(this.root, (target) => target === this.undo);
    this.picker = new Picker(act, position.changed, guard, parts);
    this.typed = new TypedFields(act);
    this.photos = new Photos(act, uploadBytes);
    for (const { field, root } of this.photos.both) root.hidden = ![field, "both"].includes(parts);
    this.games = new GameChooser(({ rules, house }) =>
      act(house === undefined ? { do: "game", rules } : { do: "set", fields: { rules, house } }),
    );
    this.ways = ["photo", "type"].map((name) =>
      button("", () => this.enterBy(this.root.dataset.way === name ? "tap" : name), "", { name }),
    );
    const clear = button(say("Clear"), () => act({ do: "clear" }));
    const tools = el(".entry-tools", {}, this.games.root, this.ways, this.undo, clear);
    this.root.append(tools, this.picker.root, this.typed.root, this.photos.root);
    this.enterBy("tap");
    position.start();
  }

  /** What the player must hear before anything else, if anything. */
  get trouble() {
    return this.position.isOffline ? noConnection() : this.position.notice;
  }

  /** @returns {Shown | null} null while an edit is on its way */
  get settled() {
    return this.position.waiting.length ? null : this.position.shown;
  }

  /** @param {Edit} edit */
  act(edit) {
    this.typed.flush();
    if (["clear", "apply"].includes(edit.do)) this.picker.reset();
    this.position.act(edit);
  }

  /** @param {Record<string, string>} fields */
  set(fields) {
    this.act({ do: "set", fields });
  }

  /** @param {Blob} photo */
  paste(photo) {
    this.enterBy("photo");
    this.photos.paste(photo);
  }

  /** @param {string} way */
  enterBy(way) {
    /** @type {Record<string, string>} */
    const names = { tap: say("Tap"), photo: say("Photo"), type: say("Type") };
    this.root.dataset.way = way;
    for (const other of this.ways) setText(other, names[other.name === way ? "tap" : other.name]);
  }

  /** @param {Game[]} games with none, there is no choice of game */
  draw(games) {
    const { shown, waiting, past, now } = this.position;
    this.root.classList.toggle("empty", !shown);
    if (!shown) return;
    const isSettled = !waiting.length;
    this.games.root.hidden = !games.length;
    if (isSettled) this.games.draw(games, shown.deck);
    this.undo.disabled = !past.length && isSettled;
    if (!shown.entered && !this.picker.hasDrawn) this.enterBy("type");
    this.picker.draw(shown, waiting, now.by === "tap" && past.length > 0);
    this.typed.draw(shown, isSettled);
    this.photos.draw(shown);
  }
}
