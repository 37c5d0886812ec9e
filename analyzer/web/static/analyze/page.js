// @ts-check
// The Analyze page: the verdict, the position and the answer. A phone shows one of the last two.
import { button, el, mountOnce, recall, refill, remember, setText } from "../common/dom.js";
import { Actions, singleTaps } from "./actions.js";
import { Answer } from "./answer.js";
import { Options } from "./options.js";
import { Photos } from "./photos.js";
import { Picker } from "./picker.js";
import { TypedFields } from "./typed.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Action} Action */

const DOUBLE_TAP = 700;

class AnalyzePage {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.actions = new Actions(() => {});
    const act = (/** @type {Action} */ action) => this.act(action);
    this.picker = new Picker(act, () => this.draw());
    this.typed = new TypedFields(act);
    this.photos = new Photos(act, scene);
    this.options = new Options(act);
    const once = singleTaps(DOUBLE_TAP);
    this.answer = new Answer(
      (event, play) => once(event, () => this.apply(play.table)),
      () => this.show("answer"),
    );
    this.title = el("h2");
    this.detail = el("p");
    this.turn = button(
      "",
      () => this.show(this.root.dataset.view === "answer" ? "entry" : "answer"),
      ".turn",
    );
    this.games = el("select", { "aria-label": "Game" });
    this.games.addEventListener("change", () =>
      act(this.scene.games[this.games.selectedIndex].action),
    );
    this.undo = button("Undo", () => act({ do: "undo" }));
    this.ways = ["Photo", "Type"].map((name) =>
      button(name, () => this.enterBy(this.root.dataset.way === name ? "Tap" : name), "", { name }),
    );
    const tools = el(
      ".entry-tools",
      {},
      this.games,
      this.ways,
      this.undo,
      button("Clear", () => act({ do: "clear" })),
    );
    this.root = el(
      ".board.analysis",
      { "data-view": "entry", "data-way": "Tap" },
      el(
        ".panes",
        {},
        el(".verdict", {}, el("div", { role: "status" }, this.title, this.detail), this.turn),
        el(".entry", {}, tools, this.picker.root, this.typed.root, this.photos.root),
        this.answer.root,
        this.options.root,
      ),
    );
    this.appliedAt = -Infinity;
    // After Apply a phone has the keys where the button was, and a second tap must not hit one.
    this.root.addEventListener(
      "click",
      (/** @type {MouseEvent} */ event) =>
        event.timeStamp - this.appliedAt < DOUBLE_TAP &&
        event.target !== this.undo &&
        event.stopPropagation(),
      { capture: true },
    );
    this.recalled = "";
    /** @type {Scene | null} */
    this.drawn = null;
    if (!scene.entered) this.enterBy("Type");
    this.closing = new AbortController();
    document.addEventListener("paste", (event) => this.paste(event), {
      signal: this.closing.signal,
    });
  }

  /** @param {ClipboardEvent} event */
  paste({ clipboardData }) {
    const photo = [...(clipboardData?.files ?? [])].find(({ type }) => type.startsWith("image/"));
    if (!photo) return;
    this.enterBy("Photo");
    this.show("entry");
    if (this.scene.noun === "tile") this.photos.paste(photo);
  }

  close() {
    this.closing.abort();
    this.actions.close();
  }

  /** @param {Scene} scene */
  receive(scene) {
    this.scene = scene;
    this.actions.acknowledge(scene);
    const kept = recall("sessionStorage", "analysis", null);
    if (kept && ![kept.history, this.recalled].includes(scene.history)) {
      this.recalled = scene.history;
      this.actions.send({ do: "recall", value: kept.past }, scene.version);
    }
    if (!this.actions.waiting.some((action) => action.do === "recall")) {
      remember("sessionStorage", "analysis", { history: scene.history, past: scene.past });
    }
    this.draw();
  }

  /** @param {Action} action */
  act(action) {
    if (action.do !== "set" || action.field === "opened") this.typed.flush();
    if (action.do === "clear") this.picker.target = "table";
    this.actions.send(action, this.scene.version);
    this.draw();
  }

  /** @param {string} table */
  apply(table) {
    this.appliedAt = performance.now();
    this.picker.target = "table"; // what comes next is the others' melds
    this.act({ do: "apply", value: table });
    this.show("entry");
  }

  /** @param {string} view */
  show(view) {
    this.root.dataset.view = view;
    this.draw();
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  /** @param {string} way */
  enterBy(way) {
    this.root.dataset.way = way;
    for (const other of this.ways) setText(other, other.name === way ? "Tap" : other.name);
  }

  draw() {
    const { scene, root } = this;
    const { waiting } = this.actions;
    const isAnswer = root.dataset.view === "answer";
    root.ariaBusy = String(waiting.length > 0);
    root.classList.toggle("mistaken", Boolean(scene.mistake || scene.notice));
    setText(this.title, scene.verdict.title);
    setText(this.detail, scene.notice || scene.verdict.detail);
    setText(this.turn, isAnswer ? "Position" : scene.plays.length ? "Steps" : "More");
    this.turn.hidden = !isAnswer && !scene.plays.length && !scene.notes.length;
    this.turn.classList.toggle("primary", !isAnswer && scene.plays.length > 0);
    refill(this.games, scene.games, () =>
      scene.games.map(({ title, action }) => el("option", { value: action.value }, title)),
    );
    if (!waiting.length) this.games.selectedIndex = scene.chosen;
    this.undo.disabled = !scene.canUndo && !waiting.length;
    this.picker.draw(scene, waiting);
    this.typed.draw(scene, !waiting.length);
    this.photos.draw(scene, !waiting.length);
    this.options.draw(scene);
    if (this.drawn !== scene) {
      this.drawn = scene;
      this.answer.draw(scene);
    }
  }
}

/**
 * @param {object} component
 * @param {HTMLElement} component.parentElement
 * @param {Scene} component.data
 * @param {(name: string, value: object) => void} component.setTriggerValue
 */
export default function ({ parentElement, data, setTriggerValue }) {
  /** @type {AnalyzePage} */
  const page = mountOnce(parentElement, () => new AnalyzePage(data));
  page.actions.post = (message) => setTriggerValue("actions", message);
  page.receive(data);
  return () => setTimeout(() => page.root.isConnected || page.close());
}
