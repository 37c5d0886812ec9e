// @ts-check
// A room in the page: its socket, and the waiting room or the table that shows it.
/** @import { Message, Presence, Replay, Reply, View } from "../common/protocol" */
/** @import { Order } from "./connection.js" */
import { Board } from "../board/board.js";
import { button, el, mountOnce, recall, remember, setChildren, setText } from "../common/dom.js";
import { dismissOutageDialog } from "../common/outage.js";
import { say } from "../common/say.js";
import { playSound, prepareSound } from "../common/sound.js";
import { TurnClock } from "./clock.js";
import { Connection } from "./connection.js";
import { GameSide } from "./game.js";
import { goTo, messageOf, request } from "./requests.js";
import { WaitingRoom } from "./waiting.js";

/**
 * What never changes, from pages/play.py.
 * @typedef {object} Facts
 * @property {string} room
 * @property {string} title
 * @property {string} summary
 * @property {string} house
 * @property {object[]} slides
 * @property {string} lesson its address
 * @property {string} link
 * @property {string} qr
 * @property {boolean} reachable from another machine
 * @property {string | null} seat_key of a private link that was pasted on the first screen
 */

// These mean the same in any turn.
const TIMELESS = ["sort", "pick", "start", "hand_over", "free", "take_back", "rematch"];

export class Room {
  /** @type {View | null} the latest, which the table may not have reached yet */
  view = null;
  /** @type {Presence} */
  presence = { absent: [], watchers: 0, trouble: null, asked: [], anyone_hosts: false };
  /** @type {Board | null} */
  board = null;
  /** @type {WaitingRoom | null} */
  waiting = null;
  closing = new AbortController();
  root = el(".room");
  words = el("p", { role: "status" });
  wantsRematch = false;
  stillThere = button(
    say("Still there? The others are waiting for you."),
    () => {},
    ".still-there",
  );

  /** @param {Facts} facts */
  constructor(facts) {
    this.facts = facts;
    const { signal } = this.closing;
    const address = `${location.origin.replace(/^http/, "ws")}/api/rooms/${facts.room}/socket`;
    this.connection = new Connection(() => new WebSocket(address), this, shelf(facts.room));
    this.clock = new TurnClock(() => this.board?.pointer.cancel(), signal);
    const wake = () => {
      this.look();
      if (!document.hidden) this.connection.wake();
    };
    const touch = () => {
      this.connection.touch();
      if (this.stillThere.isConnected) this.connection.wake();
    };
    const returned = () => {
      if (!document.hidden) this.connection.touch();
      wake();
    };
    for (const event of ["pointerdown", "keydown"])
      addEventListener(event, touch, { signal, capture: true });
    document.addEventListener("visibilitychange", returned, { signal });
    for (const event of ["online", "offline", "pageshow"])
      addEventListener(event, wake, { signal });
    addEventListener("hashchange", () => this.enter(), { signal });
    // Streamlit does not always say that the page has moved on.
    const watch = setInterval(() => this.root.isConnected || this.close(), 1000);
    signal.addEventListener("abort", () => clearInterval(watch));
    dismissOutageDialog(signal);
    prepareSound(signal);
    this.enter();
  }

  close() {
    this.closing.abort();
    this.connection.close();
    this.board?.close();
  }

  enter() {
    const key = new URLSearchParams(location.hash.slice(1)).get("seat") ?? this.facts.seat_key;
    if (key) return this.offerSeat(key);
    this.showOnly(say("Opening the table…"));
    this.look();
    this.connection.open();
  }

  /**
   * A private link waits for a press, since it works only once.
   * @param {string} key
   */
  offerSeat(key) {
    const take = async () => {
      press.disabled = true;
      try {
        await request(this.facts.room, "claim", { key });
        this.facts.seat_key = null;
        history.replaceState(history.state, "", location.pathname + location.search);
        this.enter();
      } catch (error) {
        press.disabled = false;
        setText(this.words, messageOf(error));
      }
    };
    const press = button(say("Move the seat here"), take, ".primary");
    this.connection.close();
    this.showOnly(say("This private link moves a seat to this device."), press);
  }

  /**
   * Show only this.
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  showOnly(text, ...buttons) {
    this.board?.close();
    this.view = this.board = this.waiting = null;
    setText(this.words, text);
    const back = button(say("Back to the first screen"), () => goTo(), ".small");
    setChildren(this.root, [
      el(".notice.tutorial", {}, el("section.sheet", {}, this.words, buttons, back)),
    ]);
  }

  troubled() {
    if (!this.board && !this.waiting) setText(this.words, this.connection.trouble ?? "");
    this.draw();
  }

  /** @param {string} why */
  ended(why) {
    this.showOnly(why);
  }

  /** @param {Order} order */
  send(order) {
    this.post(order);
    this.draw();
  }

  /** @param {Order} order from the board, which goes on to draw itself */
  post(order) {
    const at = TIMELESS.includes(order.kind) ? undefined : this.board?.scene.turn;
    this.connection.send({ ...order, at });
  }

  /** Whether this player may do what the host does. */
  get hosts() {
    const { seat = null, host } = this.view ?? {};
    return seat !== null && (seat === host || this.presence.anyone_hosts);
  }

  /** Tell the server whether the player can see the table, which the clock may depend on. */
  look() {
    this.connection.look({ away: document.hidden, busy: this.board?.game?.isBusy ?? true });
  }

  /** @param {Message} message */
  receive({ view, replay, presence, error }) {
    this.presence = presence ?? this.presence;
    if (view) {
      this.view = view;
      if (this.waiting) this.waiting.refusal = "";
      this.clock.follow(view.clock);
      if (view.rematch && this.wantsRematch) goTo(view.rematch);
      this.show(view, view.reply ? [view.reply] : [], replay);
    } else if (error && this.view) {
      // A stale command is such as the second half of a double click.
      const offer = error.code === "must_play" && this.view.hints;
      if (this.waiting) this.waiting.refusal = error.text;
      this.show(
        this.view,
        error.code === "stale" ? [] : [{ notice: error.text, warn: true, offer }],
      );
    } else if (presence) {
      if (this.board?.scene && !this.board.game?.showing) this.board.game?.goOn();
      this.draw();
    }
    this.askIfThere();
  }

  askIfThere() {
    const isAsked = this.presence.asked.includes(this.view?.seat ?? -1);
    if (!isAsked || !this.board?.game?.isYours) return this.stillThere.remove();
    if (this.stillThere.isConnected) return;
    // A touch since the last heartbeat answers the question.
    if (this.connection.isTouched) return this.connection.wake();
    this.root.append(this.stillThere);
    playSound("turn");
  }

  /**
   * @param {View} view
   * @param {(Reply & { offer?: boolean })[]} replies
   * @param {Replay | null} [replay]
   */
  show(view, replies, replay) {
    if (!view.board) {
      this.waiting ??= new WaitingRoom(this);
      setChildren(this.root, [this.waiting.root]);
      return this.draw();
    }
    if (!this.board) {
      const { connection } = this;
      if (connection.holds("lay")) return; // from before a refresh; its answer has the table
      this.waiting = null;
      this.board = new Board("game", {
        send: (kind, details) => this.post(/** @type {Order} */ ({ kind, ...details })),
        holds: (...kinds) => connection.holds(...kinds),
        isIdle: () => connection.isEmpty,
      });
      this.board.game = new GameSide(this.board, this);
      setChildren(this.root, [this.board.root]);
    }
    const scene = { ...view.board, mode: "game", turn: view.at, submit: say("End turn"), view };
    this.board.receive(scene, replies, replay);
  }

  draw() {
    this.clock.isCutOff = !this.connection.isOpen;
    if (this.view) this.waiting?.draw(this.view);
    this.board?.drawControls();
  }
}

/**
 * @param {string} room
 * @returns {import("./connection.js").Shelf}
 */
function shelf(room) {
  const key = `unsent ${room}`;
  return {
    read: () => [recall("localStorage", key, [])].flat().filter((order) => order?.id),
    write: (orders) => remember("localStorage", key, orders.length ? orders : null),
  };
}

/** @param {{ parentElement: ShadowRoot, data: Facts }} component */
export default function ({ parentElement, data }) {
  mountOnce(parentElement, () => new Room(data));
}
