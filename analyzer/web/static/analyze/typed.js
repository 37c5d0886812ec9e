// @ts-check
// Entering a position as text. A field is sent on Enter, and whenever it is left.
import { el, setText } from "../common/dom.js";

/** @typedef {import("./types.js").Scene} Scene */

const PLAIN = {
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};

export class TypedFields {
  /** @param {import("./types.js").Act} act */
  constructor(act) {
    this.act = act;
    /** @type {Record<string, HTMLInputElement>} */
    this.fields = {
      table: el("textarea", { rows: 5, maxlength: 20000, ...PLAIN }),
      hand: el("input", { type: "text", maxlength: 20000, enterkeyhint: "done", ...PLAIN }),
    };
    /** @type {Set<string>} fields with typing that has not been sent */
    this.unsent = new Set();
    /** @type {Record<string, HTMLElement>} */
    this.mistakes = {
      table: el("p.mistake", { role: "alert" }),
      hand: el("p.mistake", { role: "alert" }),
    };
    this.help = el("p.help");
    for (const [name, field] of Object.entries(this.fields)) {
      field.addEventListener("input", () => this.unsent.add(name));
      field.addEventListener("change", () => this.flush());
      // Streamlit takes some letters for its own shortcuts, and cannot see into a component.
      field.addEventListener("keydown", (event) => event.stopPropagation());
    }
    this.root = el(
      ".typed",
      {},
      el("label", {}, "Table", this.fields.table),
      this.mistakes.table,
      el("label", {}, "Hand", this.fields.hand),
      this.mistakes.hand,
      this.help,
    );
  }

  /** Safari leaves the focus in a field when a button is tapped, so every action calls this. */
  flush() {
    for (const name of [...this.unsent]) {
      this.unsent.delete(name);
      this.act({ do: "set", field: name, value: this.fields[name].value });
    }
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isSettled
   */
  draw({ typed, noun, mistake }, isSettled) {
    const tiles = noun === "tile";
    this.fields.table.placeholder = tiles ? "red 4-8\n9 black blue orange" : "4-8h\n8c 8d 8s";
    this.fields.hand.placeholder = tiles ? "r6 j" : "6h Kc";
    for (const [name, field] of Object.entries(this.fields)) {
      if (isSettled && !this.unsent.has(name) && field.value !== typed[name])
        field.value = typed[name];
      setText(this.mistakes[name], mistake?.field === name ? mistake.text : "");
    }
    const letters = tiles
      ? "k is black, b blue, o orange, r red, j a joker"
      : "c, d, h and s are the suits";
    setText(this.help, `One meld to a line, in words or letters: ${letters}.`);
  }
}
