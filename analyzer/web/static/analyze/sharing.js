// @ts-check
// Taking something elsewhere: as a link, or as a puzzle file.
import { button, el, setText } from "../common/dom.js";
import { say } from "../common/say.js";

export class Sharing {
  /**
   * @param {string} label
   * @param {HTMLElement} download goes beside the button
   */
  constructor(label, download) {
    this.link = "";
    this.words = el("p", { role: "status" });
    this.field = el("input", { readonly: true, hidden: true, "aria-label": say("Link") });
    const buttons = el(
      ".switches",
      {},
      button(label, () => this.share()),
      download,
    );
    this.root = el(".sharing", {}, buttons, this.words, this.field);
  }

  /** @param {string} link */
  draw(link) {
    if (link !== this.link) {
      setText(this.words, "");
      this.field.hidden = true;
    }
    this.link = link;
  }

  /** Over plain http, as on a home network, a page may neither share nor copy. */
  async share() {
    try {
      if (navigator.share) return await navigator.share({ url: this.link });
      await navigator.clipboard.writeText(this.link);
      setText(this.words, say("The link is copied."));
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      setText(this.words, say("Copy this link:"));
      Object.assign(this.field, { value: this.link, hidden: false });
      this.field.focus();
      this.field.select();
    }
  }
}

export class PuzzleFile {
  file = "";
  root = button(say("Download as a puzzle"), () => this.save());

  draw(file = "") {
    this.file = file;
    this.root.disabled = !file;
  }

  save() {
    const href = URL.createObjectURL(new Blob([this.file], { type: "application/toml" }));
    el("a", { href, download: "position.toml" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
