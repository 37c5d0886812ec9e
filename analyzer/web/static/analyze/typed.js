// @ts-check
// Entering a position as text. A field is sent on Enter, and whenever it is left.
/** @import { Act, Shown } from "./types.js" */
import { el, keepKeys, setText } from "../common/dom.js";
import { say } from "../common/say.js";

const PLAIN = {
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};

export class TypedFields {
  /** @param {Act} act */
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
      field.addEventListener("input", (event) => {
        this.unsent.add(name);
        // In the table, Enter starts the next meld's line as well.
        if (/** @type {InputEvent} */ (event).inputType === "insertLineBreak") this.flush();
      });
      field.addEventListener("change", () => this.flush());
      field.addEventListener("keydown", keepKeys);
    }
    this.root = el(
      ".typed",
      {},
      el("label", { "data-typed": "table" }, say("Table"), this.fields.table),
      this.mistakes.table,
      el("label", { "data-typed": "hand" }, say("Hand"), this.fields.hand),
      this.mistakes.hand,
      this.help,
    );
  }

  /** Safari leaves the focus in a field when a button is tapped, so every action calls this. */
  flush() {
    if (!this.unsent.size) return;
    const fields = Object.fromEntries(
      [...this.unsent].map((name) => [name, this.fields[name].value]),
    );
    this.unsent.clear();
    this.act({ do: "set", fields });
  }

  /**
   * @param {Shown} shown
   * @param {boolean} isSettled
   */
  draw({ position, deck, mistake, broken_meld }, isSettled) {
    const tiles = deck.noun === "tile";
    this.fields.table.placeholder = tiles ? "red 4-8\n9 black blue orange" : "4-8h\n8c 8d 8s";
    this.fields.hand.placeholder = tiles ? "r6 j" : "6h Kc";
    for (const [name, field] of Object.entries(this.fields)) {
      const text = position[name] ?? "";
      if (isSettled && !this.unsent.has(name) && field.value !== text) field.value = text;
      const broken = name === "table" ? broken_meld : "";
      setText(this.mistakes[name], mistake?.field === name ? mistake.text : broken);
    }
    setText(
      this.help,
      tiles
        ? say(
            "One meld to a line, in words or letters: k is black, b blue, o orange, r red, j a joker.",
          )
        : say("One meld to a line, in words or letters: c, d, h and s are the suits."),
    );
  }
}
