// @ts-check
// The board: shows the scene that the server sends, and turns what the player does into commands.
/** @import { Board as Table, Replay, Reply, Step, View } from "../common/protocol" */
/** @import { GameSide } from "../room/game.js" */

import { el, recall, remember } from "../common/dom.js";
import { say } from "../common/say.js";
import { playSound } from "../common/sound.js";
import { Controls } from "./controls.js";
import { Felt } from "./felt.js";
import { Hints, helpGoal } from "./hints.js";
import { brokenLock, judgedJokers, markJokers } from "./jokers.js";
import { onKey } from "./keyboard.js";
import { afterMove, handOrder, insertedAt, SORTS, sortedIds } from "./moves.js";
import { inheritPlaces, meldKey } from "./placement.js";
import { Pointer } from "./pointer.js";
import { Backlog, carriedOver, isSameSight, layoutOf, tableKey } from "./scenes.js";

/** @typedef {{ ids: number[], row?: number, x?: number }} Meld a meld and where it lies */
/** @typedef {{ from?: DOMRect, dropped?: Map<number, DOMRect>, still?: boolean, duration?: number }} Motion */
/** @typedef {{ mode: string, turn: string, submit?: string, view?: View, frames?: Step[], atEnd?: boolean }} Setting */
/** @typedef {Table & Setting} Scene */
/** @typedef {Reply & { offer?: boolean }} Answer */
/**
 * The way to whoever judges the moves.
 * @typedef {object} Line
 * @property {(kind: string, details: object) => void} send
 * @property {(...kinds: string[]) => boolean} holds whether such a command awaits its answer
 * @property {() => boolean} isIdle
 */

const UNDO_DEPTH = 100;

export class Board {
  /** The one on show, once there is one. */
  scene = /** @type {Scene} */ (/** @type {unknown} */ (null));
  backlog = new Backlog(); // later ones, held back while cards are moving
  /** @type {GameSide | null} */
  game = null;
  /** @type {number[]} */
  selection = [];
  /** @type {number[]} */
  order = [];
  /** @type {Meld[][]} */
  past = [];
  /** @type {{ text: string, warn?: boolean, offer?: boolean, actions?: object[] } | null} */
  notice = null;
  /** @type {string | null} */
  trouble = null;
  faults = new Map();
  closing = new AbortController();

  /**
   * @param {string} mode
   * @param {Line} line
   */
  constructor(mode, line) {
    const { signal } = this.closing;
    this.line = line;
    /** @type {any} */
    this.felt = new Felt();
    /** @type {any} */
    this.hints = new Hints(this);
    this.controls = new Controls(this);
    this.pointer = new Pointer(this, signal);
    const { felt, controls } = this;
    const table = el(".scroll", {}, felt.table);
    this.main = el(".main", {}, table, el(".dock", {}, controls.status, felt.hand, controls.bar));
    const onkeydown = (/** @type {KeyboardEvent} */ event) => onKey(this, event);
    this.root = el(".board", { "data-mode": mode, tabindex: -1, onkeydown }, this.main);
    const observer = new ResizeObserver(() => this.onResize());
    observer.observe(this.root);
    observer.observe(controls.status);
    addEventListener("resize", () => this.onResize(), { signal });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  close() {
    this.closing.abort();
  }

  /** @returns {Meld[]} */
  get melds() {
    return this.felt.melds;
  }

  get layout() {
    return layoutOf(this.melds);
  }

  get isPlayable() {
    return ["game", "solve"].includes(this.scene.mode);
  }

  /** Whether cards may be moved on the table just now. */
  get isLive() {
    const waits = this.line.holds("end", "best", "finish");
    return this.isPlayable && !waits && (this.game?.isLive ?? true);
  }

  /** Whether the scene's verdict is about the table on show. */
  get isJudged() {
    return tableKey(this.layout) === tableKey(this.scene.layout) && !this.line.holds("lay");
  }

  get isDisturbed() {
    return tableKey(this.layout) !== tableKey(this.scene.home);
  }

  get jokers() {
    return judgedJokers(this.scene, this.layout);
  }

  /** @param {number[]} run in a new order */
  turn(run) {
    const turned = this.layout.map((ids) => (ids.includes(run[0]) ? run : ids));
    this.hints.interrupt();
    this.lay(turned, { duration: 300 });
  }

  get putDown() {
    return this.layout.flat().filter((id) => this.scene.held.includes(id));
  }

  // What comes from the server

  /**
   * @param {Scene} scene
   * @param {Answer[]} replies
   * @param {Replay | null} [replay] of the computer's turn that has led to the scene
   */
  receive(scene, replies, replay) {
    this.backlog.add({ scene, replies, replay: document.hidden ? null : replay });
    this.catchUp();
  }

  /** Show the next scene, unless it is older than the player's last drop or would spoil one. */
  catchUp() {
    const busy = this.scene && (!this.line.isIdle() || this.pointer.press || this.game?.holdsBack);
    const next = busy ? undefined : this.backlog.take();
    if (!next) return this.drawControls();
    const [{ scene, replies, replay }, before] = [next, this.scene];
    this.scene = scene;
    const afresh = !before || !isSameSight(scene, before);
    if (afresh) this.beginAfresh(before);
    if (afresh || scene.turn !== before.turn) this.beginTurn(before, afresh);
    else this.goOnWithTurn(before, replies);
    const shown = JSON.stringify([this.layout, this.order, before?.turn, before?.cards]);
    const order = scene.view ? scene.order : this.order;
    this.order = handOrder(order, scene.held, scene.cards, this.sortedBy);
    if (scene.mode === "steps" && !afresh) return this.drawControls();
    this.faults = new Map(scene.layout.map((ids, at) => [meldKey(ids), scene.faults[at]]));
    for (const reply of replies) this.read(reply);
    // Most answers only confirm a drop, which is drawn already.
    const confirms = shown === JSON.stringify([scene.layout, this.order, scene.turn, scene.cards]);
    const drew = !afresh && scene.held.some((id) => !before.held.includes(id));
    if (drew) this.sound("draw");
    const duration = replies.length ? 450 : 200;
    if (confirms && !afresh && !replay) this.showMarks();
    else
      this.show((replay ?? scene).layout, {
        still: afresh,
        from: this.game?.source(drew),
        duration,
      });
    if (scene.mode === "steps") this.startSteps();
    this.game?.follow(replay);
    if (!this.backlog.isEmpty) this.catchUp();
  }

  /** @param {Scene | null} before */
  beginAfresh(before) {
    const { scene } = this;
    const kept = recall("sessionStorage", "table", {});
    const resumed = scene.view && kept.name === this.turnName;
    const sameRound = scene.view && before?.view?.round === scene.view.round;
    this.past = resumed && kept.table === tableKey(scene.layout) ? kept.past : [];
    this.order = [];
    if (before && sameRound) this.felt.melds = carriedOver(this.melds, before.cards, scene);
    else this.felt.melds = resumed ? kept.melds : [];
    if (!sameRound) this.felt.resize();
  }

  /** @type {(before: Scene | null, afresh: boolean) => void} */
  beginTurn(before, afresh) {
    if (!afresh) this.past = [];
    this.selection = [];
    // Word of one's own draw stays while the others move.
    const own = !before?.view || before.view.turn === before.view.seat;
    if (afresh || own || this.notice?.warn) this.notice = null;
    this.controls.verdict = undefined;
    this.hints.forget();
    this.felt.makeRoom();
  }

  get turnName() {
    return `${this.scene.view?.room} ${this.scene.view?.seat} ${this.scene.turn}`;
  }

  /**
   * @param {Scene} before
   * @param {Answer[]} replies
   */
  goOnWithTurn(before, replies) {
    if (this.scene.held.length !== before.held.length) this.hints.forget();
    // A play that the solver laid out can be undone like any other.
    if (replies.some((reply) => reply.notice && !reply.warn) && !this.isJudged) {
      this.past.push(this.melds);
      this.hints.grade = null;
    }
  }

  startSteps() {
    const { frames = [], atEnd } = this.scene;
    Object.assign(this.hints, { frames, grade: "steps", step: atEnd ? frames.length : 0 });
    // Laying out the steps unseen makes the felt as tall as they need, so that it will not grow.
    const start = this.melds;
    for (const frame of frames) this.show(frame.layout, { still: true });
    this.draw(atEnd ? this.melds : start, { still: true });
  }

  /** @param {Answer} reply */
  read({ notice, warn, offer, hint }) {
    if (notice) this.notice = { text: notice, warn, offer };
    if (warn) this.sound("refuse");
    if (hint) this.hints.receive(hint);
  }

  // What the player does

  /** @param {string} kind */
  ask(kind, details = {}) {
    if (kind === "best" && this.game) details = { goal: helpGoal() };
    if (kind !== "sort") {
      this.notice = null;
      this.selection = [];
    }
    this.line.send(kind, details);
    this.showMarks();
  }

  /**
   * Move cards to a target from `Felt.targetAt`; with none, they go back where they were.
   * @param {number[]} ids
   * @param {{ hand?: boolean, index?: number } | null} target
   * @param {Motion["dropped"]} [dropped]
   */
  move(ids, target, dropped) {
    const { cards, held, noun } = this.scene;
    const laid = ids.filter((id) => this.felt.meldOf(id) >= 0);
    this.selection = [];
    this.explained = ids[0];
    if (target?.hand && laid.some((id) => !held.includes(id))) {
      const tile = say("Only a tile put down this turn can be taken back.");
      const card = say("Only a card put down this turn can be taken back.");
      this.notice = { text: noun === "tile" ? tile : card, warn: true };
      this.sound("refuse");
    } else if (target?.hand && !laid.length && target.index !== undefined) {
      this.order = insertedAt(this.order, ids, target.index);
      if (this.game) this.ask("sort", { order: this.order });
    } else if (target && this.isLive) {
      this.hints.interrupt();
      const melds = afterMove(this.melds, ids, target, cards);
      const warning = brokenLock(this.scene, this.jokers, layoutOf(melds));
      return this.change(melds, { dropped, duration: 140, warning });
    }
    this.draw(this.melds, { dropped });
  }

  /** @type {(layout: number[][], options: Motion) => void} */
  lay(layout, options) {
    this.change(inheritPlaces(layout, this.melds), options);
  }

  /** @type {(melds: Meld[], options: Motion & { undoable?: boolean, warning?: string | null }) => void} */
  change(melds, { undoable = true, warning, ...motion }) {
    if (undoable) this.past = [...this.past.slice(-UNDO_DEPTH), this.melds];
    this.selection = [];
    // Sent first, so that the server judges while the browser draws.
    if (this.isPlayable) this.line.send("lay", { layout: layoutOf(melds) });
    this.notice = warning ? { text: warning, warn: true } : null;
    this.draw(melds, motion);
    this.sound(warning ? "refuse" : "drop");
  }

  undo() {
    this.hints.interrupt();
    this.change(this.past.pop() ?? this.melds, { undoable: false });
  }

  restore() {
    const { home } = this.scene;
    const start = this.past.find((melds) => tableKey(layoutOf(melds)) === tableKey(home));
    this.hints.interrupt();
    this.change(start ?? inheritPlaces(home, this.melds), { duration: 350 });
  }

  /** @param {number[]} ids */
  select(ids) {
    this.selection = ids;
    if (ids.length) this.notice = null;
    this.showMarks();
  }

  /** @param {number} id */
  toggle(id) {
    const others = this.selection.filter((other) => other !== id);
    this.explained = id;
    this.select(others.length < this.selection.length ? others : [...others, id]);
  }

  get sortedBy() {
    const by = recall("localStorage", "sort", "runs");
    return by in SORTS ? by : "runs";
  }

  /** @param {string} by */
  sortHand(by) {
    remember("localStorage", "sort", by);
    this.order = sortedIds(this.order, this.scene.cards, by);
    if (this.game && this.order.length) this.ask("sort", { order: this.order });
    this.draw(this.melds, { duration: 300 });
  }

  /** @param {string} name only a game has the button that mutes it */
  sound(name) {
    if (this.game) playSound(name);
  }

  /** End the showing of the computers' turns. */
  hurry() {
    this.backlog.skipReplays();
    this.game?.showing?.finish();
  }

  // Drawing

  /** @param {Meld[]} melds */
  view(melds) {
    const { scene, game, hints } = this;
    const old = new Set(scene.home.flat());
    const own = layoutOf(melds)
      .flat()
      .filter((id) => !old.has(id));
    const marks = { ...scene.marks, ...game?.showing?.marks, selected: this.selection, own };
    if (hints.grade) Object.assign(marks, hints.marks);
    return {
      cards: scene.cards,
      melds,
      order: this.order,
      marks,
      faults: hints.broken ?? this.faults,
      explained: this.explained,
      live: this.isPlayable,
      fills: Boolean(game),
      spareRows: scene.mode === "solve" ? 1 : 0,
    };
  }

  /** @type {(layout: number[][], motion: Motion) => void} */
  show(layout, motion) {
    this.draw(inheritPlaces(layout, this.melds), motion);
  }

  /** @type {(melds: Meld[], motion: Motion) => void} */
  draw(melds, motion) {
    this.felt.melds = melds;
    this.drawControls(); // first, since the felt gets the room that they leave
    this.felt.draw(this.view(melds), motion);
    markJokers(this.felt, this.jokers);
    if (!this.game) return;
    const kept = { name: this.turnName, table: tableKey(this.layout), past: this.past };
    remember("sessionStorage", "table", { ...kept, melds: this.melds });
  }

  showMarks() {
    this.felt.mark(this.view(this.melds));
    this.drawControls();
  }

  drawControls() {
    if (!this.scene) return;
    const { game, root } = this;
    game?.draw();
    this.controls.draw();
    markJokers(this.felt, this.jokers);
    root.classList.toggle("live", this.isLive);
    root.classList.toggle("choosing", this.selection.length > 0);
    const due = !this.backlog.isEmpty || game?.showing || game?.isComputers;
    root.ariaBusy = String(!this.line.isIdle() || Boolean(due && !game?.isPicking));
  }

  onResize() {
    // A long message has taken some of the felt's room.
    const cramped = this.game && this.felt.cloth.clientHeight < this.felt.height - 1;
    const size = [this.root.clientWidth, this.game ? innerHeight : 0];
    const [width] = this.size ?? size;
    if (!this.scene || !size[0]) return;
    if (String(size) === String(this.size)) return cramped && this.draw(this.melds, {});
    /** @type {number[] | undefined} */
    this.size = size;
    this.felt.resize();
    // On a felt of quite another width, such as one that was in a hidden tab, start over.
    const keep = this.felt.grid.cols > 4 && Math.abs(size[0] - width) < width * 0.2;
    this.draw(keep ? this.melds : this.layout.map((ids) => ({ ids })), { still: true });
  }
}
