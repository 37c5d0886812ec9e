// @ts-check
// The Analyze page: the verdict, the position and the answer. A phone shows one of the last two.
/** @import { Edit, Link, Shown } from "./types.js" */
/** @import { Verdict } from "./verdict.js" */
import { button, el, mountOnce, recall, refill, remember, setText } from "../common/dom.js";
import { noConnection } from "../common/http.js";
import { dismissOutageDialog } from "../common/outage.js";
import { say } from "../common/say.js";
import { guardDoubleTaps } from "../common/taps.js";
import { Answer } from "./answer.js";
import { Extras } from "./extras.js";
import { isForWinning, Options } from "./options.js";
import { Photos } from "./photos.js";
import { Picker } from "./picker.js";
import { Position } from "./position.js";
import { Sharing } from "./sharing.js";
import { Solving } from "./solving.js";
import { TypedFields } from "./typed.js";
import { verdictOn } from "./verdict.js";

/**
 * What web/pages/analyze.py knows.
 * @typedef {object} Facts
 * @property {{ title: string, rules: string, house?: string }[]} games a saved set has `house`
 * @property {string} lastGame
 * @property {{ id: string, fields: Link } | null} order
 * @property {string} origin
 * @property {number} uploadBytes
 */

class AnalyzePage {
  closing = new AbortController();
  /** @type {(rules: Link) => void} */
  tellRules = () => {};
  told = "";
  order = recall("sessionStorage", "order", "");

  /** @param {Facts} facts */
  constructor(facts) {
    const { signal } = this.closing;
    const act = (/** @type {Edit} */ edit) => this.act(edit);
    const draw = () => this.draw();
    this.facts = facts;
    this.position = new Position(facts.lastGame, draw, signal);
    this.solving = new Solving(draw);
    this.undo = button(say("Undo"), () => act({ do: "undo" }));
    this.root = el(".board.analysis", { "data-view": "entry", "data-way": "tap" });
    this.guard = guardDoubleTaps(this.root, (target) => target === this.undo);
    this.picker = new Picker(act, draw, this.guard);
    this.typed = new TypedFields(act);
    this.photos = new Photos(act, facts.uploadBytes);
    this.sharing = new Sharing();
    this.options = new Options(act, this.sharing.root);
    this.extras = new Extras(draw);
    this.answer = new Answer(
      (play) => this.apply(play.table),
      () => this.show("answer"),
    );
    this.answer.root.append(this.extras.root);
    this.title = el("h2");
    this.detail = el("p");
    this.retry = button(say("Try again"), () => {
      this.solving.forget();
      this.draw();
    });
    this.drew = button(say("I drew"), () => {
      this.picker.aim("drawn");
      this.enterBy("tap");
      this.show("entry");
    });
    const turn = () => this.show(this.root.dataset.view === "answer" ? "entry" : "answer");
    this.turn = button("", turn, ".turn");
    this.games = el("select", { "aria-label": say("Game") });
    this.games.addEventListener("change", () => {
      const { rules, house } = this.facts.games[this.games.selectedIndex];
      act(house === undefined ? { do: "game", rules } : { do: "set", fields: { rules, house } });
    });
    this.ways = ["photo", "type"].map((name) =>
      button("", () => this.enterBy(this.root.dataset.way === name ? "tap" : name), "", { name }),
    );
    const clear = button(say("Clear"), () => act({ do: "clear" }));
    const tools = el(".entry-tools", {}, this.games, this.ways, this.undo, clear);
    const words = el("div", { role: "status" }, this.title, this.detail);
    this.panes = el(
      ".panes",
      {},
      el(".verdict", {}, words, this.retry, this.drew, this.turn),
      el(".entry", {}, tools, this.picker.root, this.typed.root, this.photos.root),
      this.answer.root,
      this.options.root,
    );
    this.root.append(this.panes);
    this.enterBy("tap");
    document.addEventListener("paste", (event) => this.paste(event), { signal });
    addEventListener("popstate", () => this.position.followAddress(), { signal });
    dismissOutageDialog(signal);
    this.position.act({ do: "read" });
  }

  /** @param {ClipboardEvent} event */
  paste({ clipboardData }) {
    const photo = [...(clipboardData?.files ?? [])].find(({ type }) => type.startsWith("image/"));
    if (!photo || !this.root.isConnected) return;
    this.enterBy("photo");
    this.show("entry");
    this.photos.paste(photo);
  }

  close() {
    this.closing.abort();
    this.solving.forget();
  }

  /** @param {Facts} facts */
  receive(facts) {
    this.facts = facts;
    this.position.followAddress();
    if (facts.order && facts.order.id !== this.order) {
      this.order = facts.order.id;
      remember("sessionStorage", "order", this.order);
      this.act({ do: "set", fields: facts.order.fields });
      if ("hand" in facts.order.fields) this.root.scrollIntoView();
    }
    this.draw();
  }

  /** @param {Edit} edit */
  act(edit) {
    this.typed.flush();
    if (["clear", "apply"].includes(edit.do)) this.picker.reset();
    this.position.act(edit);
  }

  /** @param {string} table */
  apply(table) {
    this.guard();
    this.act({ do: "apply", table });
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
    /** @type {Record<string, string>} */
    const names = { tap: say("Tap"), photo: say("Photo"), type: say("Type") };
    this.root.dataset.way = way;
    for (const other of this.ways) setText(other, names[other.name === way ? "tap" : other.name]);
  }

  draw() {
    const { position, solving, root } = this;
    const { shown, waiting } = position;
    const isOffline = position.isOffline || solving.isOffline;
    root.classList.toggle("empty", !shown);
    if (!shown) {
      root.ariaBusy = "true";
      return this.drawVerdict({ title: say("Analyze a position") }, isOffline);
    }
    const result = (/** @type {object | undefined} */ more) => solving.result(more);
    solving.follow(shown.asked?.hand.length ? shown.asked.keys : null);
    const wentOut = position.now.by === "apply" && !shown.asked?.hand.length;
    const verdict = wentOut
      ? { title: say("You went out"), detail: say("Clear the position to start another.") }
      : verdictOn(shown, result, isForWinning());
    root.ariaBusy = String(waiting.length > 0 || !verdict);
    this.drawVerdict(verdict ?? { title: say("Thinking…") }, isOffline);
    // The old answer stays, faded, until the new one comes, so that a click on it is not lost.
    if (verdict) {
      this.answer.draw(verdict);
      this.extras.draw(
        isForWinning() ? undefined : result(undefined).found,
        result,
        shown.deck.noun,
      );
    }
    this.drawEntry(shown);
    const link = `${this.facts.origin || location.origin}/analyze?${new URLSearchParams(position.link)}`;
    this.sharing.draw(link, result(undefined).found?.boards.puzzle_file);
  }

  /** @type {(verdict: Verdict, isOffline: boolean) => void} */
  drawVerdict({ title, detail, notes = [], plays = [], isMistake, mayRetry, draws }, isOffline) {
    const { notice, shown } = this.position;
    const isAnswer = this.root.dataset.view === "answer";
    const trouble = isOffline ? noConnection() : notice;
    const alarm = trouble || (isMistake && detail) || shown?.missing_pins;
    const prompt = this.picker.target === "drawn" && say("Tap what you drew.");
    this.root.classList.toggle("mistaken", Boolean(alarm));
    setText(this.title, title);
    setText(this.detail, alarm || prompt || detail || notes[0] || "");
    setText(this.turn, isAnswer ? say("Position") : plays.length ? say("Steps") : say("More"));
    this.turn.hidden = !isAnswer && !shown?.asked?.hand.length;
    this.turn.classList.toggle("primary", !isAnswer && plays.length > 0);
    this.retry.hidden = !mayRetry;
    this.drew.hidden = !draws;
  }

  /** @param {Shown} shown */
  drawEntry(shown) {
    const { waiting, past, now } = this.position;
    const { games } = this.facts;
    const { rules, house } = shown.deck;
    const isSettled = !waiting.length;
    refill(this.games, games, () =>
      games.map((game) => el("option", { value: game.rules }, game.title)),
    );
    const isGame = (/** @type {Facts["games"][0]} */ game) =>
      game.rules === rules && (game.house ?? house) === house;
    if (isSettled) this.games.selectedIndex = games.findLastIndex(isGame);
    this.undo.disabled = !past.length && isSettled;
    if (!shown.entered && !this.picker.hasDrawn) this.enterBy("type");
    this.picker.draw(shown, waiting, now.by === "tap" && past.length > 0);
    this.typed.draw(shown, isSettled);
    this.photos.draw(shown);
    this.options.draw(shown);
    if (!isSettled || `${rules} ${house}` === this.told) return;
    this.told = `${rules} ${house}`;
    this.tellRules({ rules, house });
  }
}

/**
 * @param {object} component
 * @param {HTMLElement} component.parentElement
 * @param {Facts} component.data
 * @param {(name: string, value: object) => void} component.setStateValue
 */
export default function ({ parentElement, data, setStateValue }) {
  /** @type {AnalyzePage} */
  const page = mountOnce(parentElement, () => new AnalyzePage(data));
  // The time tells Python that this is news, even if it has heard of these rules before.
  page.tellRules = (rules) => setStateValue("rules", { ...rules, at: Date.now() });
  page.receive(data);
  return () => setTimeout(() => page.root.isConnected || page.close());
}
