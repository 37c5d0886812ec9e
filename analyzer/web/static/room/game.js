// @ts-check
// What a game adds to the board: the seats, the stock, the clock, the panel and the turn order.
/** @import { Replay, View } from "../common/protocol" */
/** @import { Board } from "../board/board.js" */
/** @import { Room } from "./room.js" */

import { onKey } from "../board/keyboard.js";
import { button, el, refill } from "../common/dom.js";
import { cardBack } from "../common/faces.js";
import { say } from "../common/say.js";
import { playSound } from "../common/sound.js";
import { Panel } from "./panel.js";
import { Showing } from "./replay.js";
import { drawSeats } from "./seats.js";
import { coverSheet, endSheet, pickSheet } from "./sheets.js";
import { nameOf, result, timeoutNotice } from "./words.js";

const TITLE = "Rummy Analyzer";
const DOUBLE_TAP = 500; // milliseconds

export class GameSide {
  /** @type {Showing | null} */
  showing = null;
  /** @type {HTMLElement | null} what lies over the table */
  sheet = null;
  stage = ""; // names the sheet that the game last called for
  pickedIn = 0; // the round
  /** @type {string | null} the turn for which the sound was made */
  announced = null;
  /** @type {number | null} */
  seatShown = null;
  seats = el(".seats");

  /**
   * @param {Board} board
   * @param {Room} room
   */
  constructor(board, room) {
    this.board = board;
    this.room = room;
    this.panel = new Panel(this);
    const draw = () => board.controls.buttons.draw.click();
    this.stock = el(".stock", { onclick: draw, "data-zone": "stock" });
    const menu = button(say("Menu"), () => this.panel.toggle(), ".small.opener");
    board.main.prepend(el(".top", {}, this.seats, room.clock.node, this.stock, menu));
    board.root.append(this.panel.node);
    const { signal } = board.closing;
    // With nothing in focus, keys are meant for the game, which has the page to itself.
    const key = (/** @type {KeyboardEvent} */ event) => {
      const around = /** @type {Node} */ (event.target).contains(board.root.getRootNode().host);
      if (around && !event.composedPath().includes(board.root)) onKey(board, event);
    };
    document.addEventListener("keydown", key, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && board.hurry(), {
      signal,
    });
    signal.addEventListener("abort", () => {
      clearTimeout(this.showing?.timer);
      document.title = TITLE;
    });
  }

  /** The one on show. */
  get view() {
    return /** @type {View} */ (this.board.scene.view);
  }

  get isPicking() {
    return this.view.picks.length > 0 && this.pickedIn !== this.view.round;
  }

  /** Whether later views must wait. */
  get holdsBack() {
    return Boolean(this.showing) || this.stage.startsWith("pick");
  }

  /** Whether something keeps the player from the table. */
  get isBusy() {
    return !this.board.scene || Boolean(this.showing || this.sheet);
  }

  /** Whether the turn is being handed on, by a command that has yet to be answered. */
  get isHandingOn() {
    const { line } = this.board;
    return line.holds("end", "pass") || (line.holds("draw") && !this.view.draws_on);
  }

  get isComputers() {
    const { player, stand_in } = this.view.seats[this.view.turn ?? 0];
    return this.view.status === "playing" && (player !== "human" || stand_in !== null);
  }

  get isYours() {
    const { status, turn, seat, covered } = this.view;
    const due = status === "playing" && turn === seat && !covered && !this.isComputers;
    return due && !this.showing && !this.isHandingOn && !this.isPicking;
  }

  get isLive() {
    return this.isYours && !this.sheet;
  }

  /** @param {number} seat */
  mayHandOver(seat) {
    const { view } = this;
    const free = this.room.hosts && seat !== view.seat && !view.seats[seat].stand_in;
    return free && view.status !== "over" && this.room.presence.absent.includes(seat);
  }

  /** @returns {DOMRect | undefined} */
  stockBox() {
    return this.stock.firstChild?.getBoundingClientRect();
  }

  /**
   * @param {number | null} seat
   * @returns {DOMRect | undefined}
   */
  seatBox(seat) {
    return this.seats
      .querySelector(`[data-seat="${seat}"] .fan`)
      ?.lastChild.getBoundingClientRect();
  }

  /** @param {boolean} drew whether new cards come from the stock, and not from the mover */
  source(drew) {
    return drew ? this.stockBox() : this.seatBox(this.view.turn);
  }

  /**
   * A new view is on show. If it follows a computer player's turn, show that first.
   * @param {Replay | null | undefined} turn
   */
  follow(turn) {
    const { board } = this;
    if (!turn) return this.goOn();
    this.showing = new Showing(this, turn, () => {
      this.showing = null;
      board.felt.makeRoom();
      board.show(board.scene.layout, { from: this.seatBox(turn.seat) });
      this.goOn();
      board.catchUp();
    });
    this.showing.advance();
  }

  goOn() {
    const { view } = this;
    let stage = "";
    if (this.isPicking) stage = `pick ${view.round}`;
    else if (view.ending)
      stage = `end ${view.round} ${view.host} ${view.rematch} ${this.room.hosts}`;
    else if (view.covered && !this.isComputers) stage = `cover ${view.at}`;
    // Such as the private link, whose code is of no more use.
    if (this.seatShown !== null && view.seat === null) {
      this.cover(null);
      this.stage = "";
      this.board.notice = { text: say("Your seat is now on another device.") };
    }
    this.seatShown = view.seat;
    if (stage !== this.stage) {
      const ends = view.ending && this.announced !== null && !this.stage.startsWith("end");
      if (ends) playSound(result(view).won ? "win" : "lose");
      this.stage = stage;
      this.cover(this.dueSheet(), { unasked: true });
    }
    this.board.drawControls();
  }

  /** @param {number} round */
  picked(round) {
    this.pickedIn = round;
    this.room.send({ kind: "pick" });
    this.goOn();
  }

  /** The sheet that the game itself calls for just now, if any. */
  dueSheet() {
    if (this.stage.startsWith("pick")) return pickSheet(this);
    if (this.stage.startsWith("cover")) return coverSheet(this);
    return this.stage ? endSheet(this) : null;
  }

  closeSheet() {
    this.cover(this.dueSheet());
  }

  /** The Esc key. */
  escape() {
    this.panel.toggle(false);
    if (this.sheet?.querySelector("[data-closes]")) this.closeSheet();
  }

  /**
   * Lay a sheet over the table, or with null take it away.
   * One that comes `unasked` offers no button to a second tap or a second Enter.
   * @param {HTMLElement | null} content
   */
  cover(content, { unasked = false } = {}) {
    const { board } = this;
    const hadFocus = this.sheet?.matches(":focus-within");
    this.sheet?.remove();
    this.sheet = content && el(unasked ? ".veil.fresh" : ".veil", { tabindex: -1 }, content);
    const veil = this.sheet;
    setTimeout(() => veil?.classList.remove("fresh"), DOUBLE_TAP);
    for (const part of board.main.children) part.inert = Boolean(content) && !part.matches(".top");
    if (content) board.main.append(this.sheet);
    const first = unasked ? veil : content?.querySelector(".primary, button");
    (first ?? (hadFocus ? board.root : null))?.focus({ preventScroll: true });
    board.drawControls();
  }

  /** A second line, which stays until the player takes up their next turn. */
  get aside() {
    const { board } = this;
    const busy = this.isYours && (board.isDisturbed || board.past.length > 0);
    const text = !busy && timeoutNotice(this.view, board.scene.noun);
    return text ? { text } : null;
  }

  /** What the status line must say when it is not the player's turn. */
  status() {
    const { board, view, showing, room, mover } = this;
    /** @type {(label: string, run: () => void) => object[]} */
    const offer = (label, run) => [{ label, run }];
    if (view.seats[view.seat ?? -1]?.stand_in && view.status !== "over") {
      const actions = offer(say("Take my seat back"), () => board.ask("take_back"));
      return { text: say("A computer is playing for you."), tone: "warn", actions };
    }
    if (showing) return { text: showing.text, actions: offer(say("Skip"), () => board.hurry()) };
    if (view.ending) {
      const actions = offer(say("Show the result"), () => this.cover(endSheet(this)));
      return { text: say("{sentence}.", { sentence: result(view).headline }), actions };
    }
    if (this.isYours) return null;
    if (mover === null) return { text: "" };
    const name = nameOf(view, mover);
    if (this.mayHandOver(mover)) {
      const run = () => room.send({ kind: "hand_over", seat: mover });
      return {
        text: say("Waiting for {name}.", { name }),
        actions: offer(say("Let a computer play"), run),
      };
    }
    const { player, stand_in } = view.seats[mover];
    const doing =
      player === "human" && !stand_in
        ? say("{name}’s turn.", { name })
        : say("{name} is thinking…", { name });
    const watching = view.seat === null && say("You are watching.");
    return { text: [board.notice?.text, watching, doing].filter(Boolean).join(" ") };
  }

  get mover() {
    const { view } = this;
    if (this.showing) return this.showing.seat;
    if (view.ending || this.isPicking || view.turn === null) return null;
    return this.isHandingOn ? (view.turn + 1) % view.seats.length : view.turn;
  }

  draw() {
    const { board, view, showing, mover, room } = this;
    const { noun, home } = board.scene;
    const counts = [...view.hand_sizes];
    if (showing) counts[showing.seat] = showing.cards;
    else counts[view.turn ?? 0] -= board.layout.flat().length - home.flat().length;
    drawSeats(this.seats, view, { counts, mover, absent: room.presence.absent, noun });
    const stock = showing?.stock ?? view.stock_size;
    refill(this.stock, stock, () => [
      stock ? cardBack(noun) : el(".gap"),
      el("span", {}, el("b", {}, String(stock)), el("small", {}, say("pool"))),
    ]);
    board.root.dataset.phase = view.ending ? "over" : this.isYours ? "yours" : "waiting";
    board.root.classList.toggle("watching", view.seat === null);
    board.trouble = room.connection.trouble ?? room.presence.trouble;
    this.announce();
    room.look();
    // The panel would give away how the turn on show ends.
    if (!showing) this.panel.draw();
  }

  /** The tab's title and a sound say whose turn it is. */
  announce() {
    const { isYours, view } = this;
    const title = isYours ? `● ${say("Your turn")} · ${TITLE}` : TITLE;
    if (document.title !== title) document.title = title;
    if (isYours && this.announced !== null && this.announced !== view.at) {
      playSound("turn");
      if (this.board.notice) this.board.notice.text += ` ${say("Your turn again.")}`;
    }
    this.announced = isYours ? view.at : (this.announced ?? "");
  }
}
