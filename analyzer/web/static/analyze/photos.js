// @ts-check
// Entering a position from a photo of the table and one of the rack. Each is read on its own.
/** @import { Act, Shown } from "./types.js" */
import { button, el, setText } from "../common/dom.js";
import { say } from "../common/say.js";
import { Checking } from "./checking.js";
import { readPhoto } from "./upload.js";

/** One of the two photos. */
class Photo {
  /** @type {Checking | null} */
  checking = null;
  text = ""; // what it last put in its field
  asked = 0; // only the latest of its own kind counts

  /**
   * @param {Photos} photos
   * @param {string} field
   * @param {{ title: string, check: string }} labels
   */
  constructor(photos, field, { title, check }) {
    this.photos = photos;
    this.field = field;
    this.words = el("p", { role: "alert" });
    this.check = button(say("Check"), () => photos.show(this), "", { "aria-label": check });
    const camera = this.chooser(title, ".primary", { capture: "environment" });
    const gallery = this.chooser(say("Gallery"), ".gallery", { "data-field": field });
    this.root = el("div", {}, el(".switches", {}, camera, gallery, this.check), this.words);
  }

  /**
   * A file input opens a phone's camera even over plain http.
   * @type {(label: string, classes: string, attributes: object) => HTMLElement[]}
   */
  chooser(label, classes, attributes) {
    const accept = "capture" in attributes ? "image/*" : "image/*,.heic,.heif";
    const input = el("input", { type: "file", accept, hidden: true, ...attributes });
    input.addEventListener("change", () => {
      if (input.files[0]) this.read(input.files[0]);
      input.value = ""; // so that the same file can be chosen again
    });
    const choose = () => (this.photos.pasted ? this.read(this.photos.pasted) : input.click());
    return [button(label, choose, classes), input];
  }

  /** @type {(text: string, isMistake?: boolean) => void} */
  tell(text, isMistake = false) {
    setText(this.words, text);
    this.words.classList.toggle("mistake", isMistake);
  }

  /** @param {Blob} file */
  async read(file) {
    const { photos } = this;
    const asked = ++this.asked;
    photos.paste(null);
    if (!photos.shown) return;
    this.tell(say("Reading the photo…"));
    try {
      const reading = await readPhoto(file, photos.shown.deck, photos.uploadBytes);
      if (asked !== this.asked) return;
      if (this.checking) URL.revokeObjectURL(this.checking.image.src);
      this.checking = new Checking(reading, (was, card) => this.correct(was, card));
      this.tell("");
      this.enter();
      // A correction to the other photo may be under way.
      photos.show(photos.open?.checking?.chosen ? photos.open : this);
    } catch (error) {
      if (asked === this.asked) this.tell(/** @type {Error} */ (error).message, true);
    }
  }

  enter() {
    const rows = this.checking?.cards.map((row) => row.join(" ")) ?? [];
    this.text = rows.join(this.field === "table" ? " | " : " ");
    this.photos.act({ do: "set", fields: { [this.field]: this.text } });
  }

  /**
   * Once the position has moved on, only this one tile is changed, so that nothing since is lost.
   * @type {(was: string, card: string) => void}
   */
  correct(was, card) {
    const { act, shown } = this.photos;
    const isHand = this.field === "hand";
    if ((shown?.position[this.field] ?? "") === this.text) this.enter();
    else if (was) act({ do: "remove", card: was, place: isHand ? "hand" : 0, instead: card });
    else if (card) act({ do: "tap", card, to: isHand ? "hand" : "meld" });
  }
}

export class Photos {
  /** @type {Shown | null} */
  shown = null;
  /** @type {Blob | null} */
  pasted = null;
  /** @type {Photo | null} the one whose checking view is on show */
  open = null;

  /**
   * @param {Act} act
   * @param {number} uploadBytes
   */
  constructor(act, uploadBytes) {
    this.act = act;
    this.uploadBytes = uploadBytes;
    this.both = [
      new Photo(this, "table", {
        title: say("Photo of the table"),
        check: say("Check the photo of the table"),
      }),
      new Photo(this, "hand", {
        title: say("Photo of my rack"),
        check: say("Check the photo of my rack"),
      }),
    ];
    this.question = el("p", { role: "alert" });
    this.place = el("div");
    this.forCards = el(
      ".for-cards",
      {},
      el("p", {}, say("Photos of playing cards cannot be read yet. Photos of tiles can.")),
      button(say("Switch to Rummikub"), () => act({ do: "game", rules: "rummikub" })),
    );
    this.help = el(
      "p.help",
      {},
      say(
        "Take it from above, with every number in sight. You can also paste one. It is never stored.",
      ),
    );
    const roots = this.both.map(({ root }) => root);
    this.forTiles = el(".for-tiles", {}, roots, this.question, this.place, this.help);
    this.root = el(".photos", {}, this.forCards, this.forTiles);
  }

  /** @param {Blob | null} file */
  paste(file) {
    this.pasted = file;
    setText(this.question, file ? say("Is the pasted photo of the table, or of your rack?") : "");
  }

  /** @param {Photo} photo */
  show(photo) {
    this.open = photo;
    this.place.replaceChildren(photo.checking?.root);
    if (this.shown) this.draw(this.shown);
  }

  /** @param {Shown} shown */
  draw(shown) {
    this.shown = shown;
    this.forCards.hidden = shown.deck.noun === "tile";
    this.forTiles.hidden = shown.deck.noun !== "tile";
    this.help.hidden = Boolean(this.open);
    for (const photo of this.both) {
      photo.check.hidden = !photo.checking;
      photo.check.ariaPressed = String(photo === this.open);
    }
    this.open?.checking?.keys.draw(shown.deck, []);
  }
}
