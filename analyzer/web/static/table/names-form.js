// @ts-check
// Who plays: for a new evening, or to correct a name. It starts with the names last used.
/** @import { ScorePad } from "./score-pad.js" */
import { GameChooser } from "../analyze/entry.js";
import { button, el, keepKeys } from "../common/dom.js";
import { newId } from "../common/http.js";
import { say } from "../common/say.js";

const MOST_NAMES = 8;

export class NamesForm {
  /**
   * @param {ScorePad} owner
   * @param {boolean} isNew
   */
  constructor(owner, isNew) {
    const { page, pad } = owner;
    const last = pad?.sheet?.evening;
    this.owner = owner;
    this.isNew = isNew;
    this.id = isNew || !last ? newId() : last.id;
    /** @type {any} */
    this.fields = el(".stack");
    for (const name of last?.names ?? ["", "", ""]) this.add(name);
    this.more = button(say("+ Another player"), () => {
      this.add("").focus();
      this.draw();
    });
    this.games = new GameChooser(({ rules, house }) => {
      page.useRules({ rules, house: house ?? "" });
      page.draw();
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.save();
    };
    this.root = el(
      "form.stack",
      { onsubmit, onkeydown: keepKeys },
      el("h2", {}, isNew ? say("Who is playing?") : say("Correct a name")),
      isNew && el("p", {}, say("Enter the names in the order of play.")),
      this.fields,
      isNew && [this.more, this.games.root],
      el(
        ".switches",
        {},
        last && button(say("Cancel"), () => owner.fill(null)),
        el("button.primary", {}, isNew ? say("Start the evening") : say("Save")),
      ),
    );
  }

  /** @param {string} value */
  add(value) {
    const label = say("Player {number}", { number: this.fields.children.length + 1 });
    const looks = { placeholder: label, "aria-label": label, autocomplete: "off", dir: "auto" };
    return this.fields.appendChild(el("input", { value, maxlength: 24, ...looks }));
  }

  save() {
    const { owner, id } = this;
    const names = [...this.fields.children].map(({ value }) => value.trim()).filter(Boolean);
    owner.send(
      id,
      this.isNew ? { do: "start", names, ...owner.page.rules } : { do: "rename", names },
    );
  }

  draw() {
    const { facts, rules } = this.owner.page;
    this.more.hidden = this.fields.children.length >= MOST_NAMES;
    this.games.draw(facts.games, rules);
  }
}
