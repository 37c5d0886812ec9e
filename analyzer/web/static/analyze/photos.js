// @ts-check
// Entering a position from a photo of the table and one of the hand. Each is read on its own.
/** @import { Act, Shown } from "./types.js" */
import { button, el, setText } from "../common/dom.js";
import { say } from "../common/say.js";
import { BY_A_PERSON, Checking } from "./checking.js";
import { readPhoto } from "./upload.js";

/** @type {(field: string, noun: string) => { title: string, check: string }} */
function labelsOf(field, noun) {
  if (field === "table")
    return { title: say("Photo of the table"), check: say("Check the photo of the table") };
  return noun === "tile"
    ? { title: say("Photo of the rack"), check: say("Check the photo of the rack") }
    : { title: say("Photo of the hand"), check: say("Check the photo of the hand") };
}

/** One of the two photos. */
class Photo {
  /** @type {Checking | null} */
  checking = null;
  text = ""; // what it last put in its field
  asked = 0; // only the latest of its own kind counts
  /** @type {{ file: Blob, rules: string } | null} a photo of another game's pieces */
  other = null;

  /**
   * @param {Photos} photos
   * @param {string} field
   */
  constructor(photos, field) {
    this.photos = photos;
    this.field = field;
    this.words = el("p", { role: "alert" });
    this.check = button(say("Check"), () => photos.show(this));
    this.offer = button("", () => this.switchGame(), ".primary", { hidden: true });
    const camera = this.chooser("", ".primary", { capture: "environment" });
    this.camera = camera[0];
    const gallery = this.chooser(say("Gallery"), ".gallery", { "data-field": field });
    const switches = el(".switches", {}, camera, gallery, this.check);
    this.root = el(".photo", {}, switches, this.words, this.offer);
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
    this.offerSwitch(null);
    this.tell(say("Reading the photo…"));
    try {
      const reading = await readPhoto(file, photos.shown.deck, photos.uploadBytes);
      if (asked !== this.asked) return;
      this.forget();
      this.checking = new Checking(reading, (was, card) => this.correct(was, card));
      this.tell("");
      this.enter();
      // A correction to the other photo may be under way.
      photos.show(photos.open?.checking?.chosen ? photos.open : this);
    } catch (error) {
      if (asked !== this.asked) return;
      const { message, switchTo } = /** @type {Error & { switchTo?: string }} */ (error);
      this.tell(message, true);
      if (switchTo) this.offerSwitch({ file, rules: switchTo });
    }
  }

  forget() {
    if (this.checking) URL.revokeObjectURL(this.checking.image.src);
    this.checking = null;
  }

  /** @param {Photo["other"]} other */
  offerSwitch(other) {
    this.other = other;
    this.offer.hidden = !other;
    const isTiles = other?.rules === "rummikub";
    setText(this.offer, isTiles ? say("Switch to Rummikub") : say("Switch to Manipulation"));
  }

  /** The pieces entered so far belong to the old game. Undo brings them back. */
  switchGame() {
    if (!this.other) return;
    this.offer.hidden = true;
    this.photos.act({ do: "set", fields: { table: "", hand: "" } });
    this.photos.act({ do: "game", rules: this.other.rules });
  }

  /** What was read from the old game's photo is of no use, and a refused one can now be read. */
  changePieces() {
    this.asked++;
    this.forget();
    this.tell("");
    if (this.other) this.read(this.other.file);
  }

  /** Whether its field still holds what it put there. */
  get isEntered() {
    return Boolean(this.checking) && (this.photos.shown?.position[this.field] ?? "") === this.text;
  }

  /** A copy that this photo needs may be taken from the other, so both are entered again. */
  enter() {
    const entered = this.photos.both.filter((photo) => photo === this || photo.isEntered);
    this.photos.markSpares(entered);
    for (const photo of entered) {
      const rows = photo.checking?.cards.map((row) => row.join(" ")) ?? [];
      photo.text = rows.join(photo.field === "table" ? " | " : " ");
      photo.checking?.draw();
    }
    const fields = Object.fromEntries(entered.map(({ field, text }) => [field, text]));
    this.photos.act({ do: "set", fields });
  }

  /**
   * Once the position has moved on, only this one tile is changed, so that nothing since is lost.
   * @type {(was: string, card: string) => void}
   */
  correct(was, card) {
    const { act } = this.photos;
    const isHand = this.field === "hand";
    if (this.isEntered) this.enter();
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
    this.both = [new Photo(this, "table"), new Photo(this, "hand")];
    this.question = el("p", { role: "alert" });
    this.place = el("div");
    this.help = el("p.help");
    const roots = this.both.map(({ root }) => root);
    this.root = el(".photos", {}, roots, this.question, this.place, this.help);
  }

  /** @param {Blob | null} file */
  paste(file) {
    this.pasted = file;
    const question =
      this.shown?.deck.noun === "card"
        ? say("Is the pasted photo of the table, or of your hand?")
        : say("Is the pasted photo of the table, or of your rack?");
    setText(this.question, file ? question : "");
  }

  /**
   * Copies that the deck lacks would stop the solve, so those with the least support are left out.
   * @param {Photo[]} photos the other field keeps what it has
   */
  markSpares(photos) {
    if (!this.shown) return;
    const { deck, entered } = this.shown;
    const held = { table: entered?.table.flatMap(({ cards }) => cards), hand: entered?.hand };
    const taken = Object.entries(held).flatMap(([field, cards]) =>
      photos.some((photo) => photo.field === field) ? [] : (cards ?? []),
    );
    const tiles = photos.flatMap(({ checking }) => checking?.rows.flat() ?? []);
    for (const tile of tiles.sort((a, b) => b.support - a.support)) {
      const copies = tile.tile === deck.joker ? deck.jokers : deck.copies;
      const isTaken = taken.filter((card) => card === tile.tile).length >= copies;
      tile.spare = isTaken && tile.support < BY_A_PERSON;
      tile.unsure ||= tile.spare;
      taken.push(tile.tile);
    }
  }

  /** @param {Photo} photo */
  show(photo) {
    this.open = photo;
    this.place.replaceChildren(photo.checking?.root);
    if (this.shown) this.draw(this.shown);
  }

  /** @param {Shown} shown */
  draw(shown) {
    const { noun } = shown.deck;
    const hasOtherPieces = this.shown && this.shown.deck.noun !== noun;
    this.shown = shown;
    if (hasOtherPieces) {
      this.open = null;
      this.place.replaceChildren();
      for (const photo of this.both) photo.changePieces();
    }
    const help =
      noun === "card"
        ? say("Take it from above, with a corner of each card in sight.")
        : say("Take it from above, with every number in sight.");
    setText(this.help, `${help} ${say("You can also paste one. It is never stored.")}`);
    this.help.hidden = Boolean(this.open);
    for (const photo of this.both) {
      const { title, check } = labelsOf(photo.field, noun);
      setText(photo.camera, title);
      photo.check.ariaLabel = check;
      photo.check.hidden = !photo.checking;
      photo.check.ariaPressed = String(photo === this.open);
    }
    this.open?.checking?.keys.draw(shown.deck, []);
  }
}
