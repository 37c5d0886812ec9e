// @ts-check
// The games to choose from, as tiles and as cards. Their words come from play/games.py.
import { el, mountOnce, refill } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { newId } from "../common/http.js";
import { say } from "../common/say.js";

/** @typedef {{ name: string, title: string, line: string, also: string }} Game */
/** @typedef {{ title: string, picture: string[], games: Game[] }} Kind */
/** @typedef {{ kinds: Kind[], chosen: string, heard: string }} Offer */
/** @typedef {{ game: string, id: string }} Pick */

class Games {
  root = el(".games", { role: "radiogroup", "aria-label": say("Game") });
  /** @type {Pick | null} */
  pick = null;
  /** @type {(pick: Pick) => void} */
  tell = () => {};

  /** @param {Offer} offer */
  draw({ kinds, chosen, heard }) {
    refill(this.root, kinds, () => kinds.map((kind) => this.column(kind)));
    // Until the server has heard of the last pick, it names the game from before that.
    const shown = this.pick && this.pick.id !== heard ? this.pick.game : chosen;
    for (const input of this.root.querySelectorAll("input")) input.checked = input.value === shown;
  }

  /** @param {Kind} kind */
  column({ title, picture, games }) {
    const faces = el(".faces", { "aria-hidden": "true" }, picture.map(cardFace));
    const head = el("header", {}, faces, el("b", {}, title));
    return el("section", {}, head, ...games.map((game) => this.choice(game)));
  }

  /** @param {Game} game */
  choice({ name, title, line, also }) {
    const onchange = () => {
      this.pick = { game: name, id: newId() };
      this.tell(this.pick);
    };
    const about = { "aria-label": title, "aria-describedby": name };
    const input = el("input", { type: "radio", name: "game", value: name, onchange, ...about });
    const words = el("span", { id: name }, line, " ", el("i", {}, also));
    return el("label", {}, el("b", {}, input, title), words);
  }
}

/**
 * @param {object} component
 * @param {HTMLElement} component.parentElement
 * @param {Offer} component.data
 * @param {(name: string, value: Pick) => void} component.setStateValue
 */
export default function ({ parentElement, data, setStateValue }) {
  /** @type {Games} */
  const games = mountOnce(parentElement, () => new Games());
  games.tell = (pick) => setStateValue("pick", pick);
  games.draw(data);
}
