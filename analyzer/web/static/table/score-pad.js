// @ts-check
// The score pad: it asks the server, and shows the sheet or the form that is being filled in.
/** @import { Rules } from "../analyze/types.js" */
/** @import { Change, Pad } from "./types.js" */
/** @import { TablePage } from "./page.js" */
import { el, setChildren, setText } from "../common/dom.js";
import { ask, noConnection, Refusal } from "../common/http.js";
import { NamesForm } from "./names-form.js";
import { RoundForm } from "./round-form.js";
import { SheetView } from "./sheet.js";

const REFRESH = 5000; // milliseconds

export class ScorePad {
  /** @type {Pad | null} */
  pad = null;
  /** @type {NamesForm | RoundForm | null} */
  form = null;
  notice = "";
  isOffline = false;
  isBusy = false;
  asking = new AbortController();

  /**
   * @param {TablePage} page
   * @param {string | null} id of the evening on show; null for the latest
   */
  constructor(page, id) {
    const { signal } = page.closing;
    this.page = page;
    this.id = id;
    this.view = new SheetView(this);
    this.alarm = el("p.mistake", { role: "alert" });
    this.root = el(".score-pad");
    const watch = setInterval(() => {
      const isWatched = this.pad?.is_own === false && this.root.isConnected && !document.hidden;
      if (isWatched && !this.isBusy) this.send(this.id);
    }, REFRESH);
    signal.addEventListener("abort", () => {
      clearInterval(watch);
      this.asking.abort();
    });
    queueMicrotask(() => this.send(id));
  }

  /** @returns {Rules | null} those that the form of house rules would change */
  get rules() {
    if (this.form instanceof NamesForm && this.form.isNew) return this.page.rules;
    return (this.pad?.is_own && this.pad.sheet?.evening) || null;
  }

  /** @param {Rules} rules */
  useRules({ rules, house }) {
    if (this.rules !== this.page.rules) this.change({ do: "rules", rules, house });
  }

  /** @param {Blob} photo */
  paste(photo) {
    if (this.form instanceof RoundForm) this.form.rack?.entry.paste(photo);
  }

  /** @param {ScorePad["form"]} form null goes back to the sheet */
  fill(form) {
    if (this.form instanceof RoundForm) this.form.forget();
    this.form = form;
    this.notice = "";
    this.page.guard();
    this.page.draw();
    if (this.root.getBoundingClientRect().top < 0) this.page.root.scrollIntoView();
  }

  /** @param {Change} change */
  change(change) {
    this.send(this.id, change);
  }

  /** @type {(evening: string | null, change?: Change) => Promise<void>} */
  async send(evening, change) {
    this.asking.abort();
    this.asking = new AbortController();
    const { signal } = this.asking;
    const onTrouble = () => {
      this.isOffline = true;
      this.page.draw();
    };
    this.isBusy = true;
    if (change) this.notice = "";
    this.page.draw();
    try {
      this.take(await ask("score-pad", { evening, change }, { signal, onTrouble }));
      if (change && change.do !== "rules") this.fill(null);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.notice = error.message;
      if (evening && !change && error.code === "malformed") return this.send(null);
    }
    this.isBusy = this.isOffline = false;
    this.page.draw();
  }

  /** @param {Pad} pad */
  take(pad) {
    this.pad = pad;
    this.id = pad.sheet?.evening.id ?? null;
    if (pad.is_own && pad.sheet) this.form ??= RoundForm.resumed(this, pad.sheet);
  }

  draw() {
    const { pad } = this;
    if (pad && !pad.sheet) this.form ??= new NamesForm(this, true);
    setText(this.alarm, this.isOffline ? noConnection() : this.notice);
    const shown = this.form ?? (pad && this.view);
    setChildren(this.root, shown ? [this.alarm, shown.root] : [this.alarm]);
    // A second change must not overtake one that is on its way.
    this.root.classList.toggle("saving", this.isBusy && Boolean(pad?.is_own));
    shown?.draw();
  }
}
