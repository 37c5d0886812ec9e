// @ts-check
// Entering a position from a photo of the table and one of the rack.
import { button, el, setText } from "../common/dom.js";
import { Checking } from "./checking.js";
import { readPhoto } from "./upload.js";

/** @typedef {import("./types.js").Scene} Scene */

export class Photos {
  /**
   * @param {import("./types.js").Act} act
   * @param {Scene} scene
   */
  constructor(act, scene) {
    this.act = act;
    this.scene = scene;
    /** @type {{ checking: Checking, field: string, text: string } | null} */
    this.shown = null;
    /** @type {Blob | null} */
    this.pasted = null;
    this.asked = 0; // only the latest photo counts
    this.words = el("p.mistake", { role: "alert" });
    this.place = el("div");
    this.buttons = el(
      ".switches",
      {},
      this.chooser("Photo of the table", "table"),
      this.chooser("Photo of my rack", "hand"),
    );
    this.forCards = el(
      ".for-cards",
      {},
      el("p", {}, "Photos of playing cards cannot be read yet. Photos of tiles can."),
      button("Switch to Rummikub", () => act({ do: "game", value: "rummikub" })),
    );
    this.help = el(
      "p.help",
      {},
      "Take it from above, with every number in sight. You can also paste one. It is never stored.",
    );
    this.root = el(".photos", {}, this.forCards, this.buttons, this.words, this.place, this.help);
  }

  /**
   * A file input opens a phone's camera even over plain http.
   * @param {string} label
   * @param {string} field
   */
  chooser(label, field) {
    const input = el("input", {
      type: "file",
      accept: "image/*,.heic,.heif",
      hidden: true,
      "data-field": field,
    });
    input.addEventListener("change", () => {
      if (input.files[0]) this.read(input.files[0], field);
      input.value = ""; // so that the same file can be chosen again
    });
    const choose = () => (this.pasted ? this.read(this.pasted, field) : input.click());
    return [button(label, choose, ".primary"), input];
  }

  /** @param {Blob} file */
  paste(file) {
    this.pasted = file;
    this.say("Is the pasted photo of the table, or of your rack?");
  }

  /** @param {string} text */
  say(text, isMistake = false) {
    setText(this.words, text);
    this.words.classList.toggle("mistake", isMistake);
  }

  /**
   * @param {Blob} file
   * @param {string} field
   */
  async read(file, field) {
    const asked = ++this.asked;
    this.pasted = null;
    this.say("Reading the photo…");
    try {
      const reading = await readPhoto(file, this.scene);
      if (asked !== this.asked) return;
      const checking = new Checking(reading, (rows) => this.enter(checking, field, rows));
      this.close();
      this.place.append(checking.root);
      this.say("");
      this.enter(checking, field, checking.cards);
    } catch (error) {
      if (asked === this.asked) this.say(/** @type {Error} */ (error).message, true);
    }
  }

  /**
   * @param {Checking} checking
   * @param {string} field
   * @param {string[][]} rows
   */
  enter(checking, field, rows) {
    const text = rows.map((row) => row.join(" ")).join(field === "table" ? " | " : " ");
    this.shown = { checking, field, text };
    this.act({ do: "set", field, value: text });
  }

  close() {
    if (this.shown) URL.revokeObjectURL(this.shown.checking.image.src);
    this.shown = null;
    this.place.replaceChildren();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isSettled
   */
  draw(scene, isSettled) {
    this.scene = scene;
    // Once the position has moved on, a correction to the photo would take it back.
    if (isSettled && this.shown && scene.typed[this.shown.field] !== this.shown.text) this.close();
    this.forCards.hidden = scene.noun === "tile";
    this.buttons.hidden = scene.noun !== "tile";
    this.help.hidden = scene.noun !== "tile" || Boolean(this.shown);
    this.shown?.checking.keys.draw(scene, []);
  }
}
