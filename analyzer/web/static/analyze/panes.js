// @ts-check
// A line of verdict over an entry and its answer. A phone shows one of the two at a time.
import { button, el, setText } from "../common/dom.js";

export class Panes {
  /**
   * @param {() => void} redraw
   * @param {HTMLElement[]} actions buttons beside the verdict
   * @param {HTMLElement[]} panes
   */
  constructor(redraw, actions, panes) {
    this.redraw = redraw;
    this.title = el("h2");
    this.detail = el("p");
    this.turn = button("", () => this.show(this.isAnswer ? "entry" : "answer"), ".turn");
    const words = el("div", { role: "status" }, this.title, this.detail);
    const verdict = el(".verdict", {}, words, actions, this.turn);
    this.root = el(".panes", { "data-view": "entry" }, verdict, panes);
  }

  get isAnswer() {
    return this.root.dataset.view === "answer";
  }

  /** @param {"entry" | "answer"} view */
  show(view) {
    this.root.dataset.view = view;
    this.redraw();
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  /** @type {(title: string, detail: string, alarm?: string) => void} */
  tell(title, detail, alarm = "") {
    this.root.classList.toggle("mistaken", Boolean(alarm));
    setText(this.title, title);
    setText(this.detail, alarm || detail);
  }

  /** @type {(label: string, isPrimary: boolean) => void} an empty label hides the button */
  offerTurn(label, isPrimary) {
    setText(this.turn, label);
    this.turn.hidden = !label;
    this.turn.classList.toggle("primary", isPrimary);
  }
}
