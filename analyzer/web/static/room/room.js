// @ts-check
// A room in the page: its socket, and the waiting room or the table that shows it.
/** @import { Message, Presence, Replay, Reply, View } from "../common/protocol" */
/** @import { Order } from "./connection.js" */
import { Board } from "../board/board.js";
import { button, el, mountOnce, setChildren, setText } from "../common/dom.js";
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
 * @property {string[]} house
 * @property {object[]} slides
 * @property {string} link
 * @property {string} qr
 * @property {boolean} reachable from another machine
 */

// These mean the same in any turn.
const TIMELESS = ["sort", "pick", "start", "hand_over", "take_back", "rematch"];

export class Room {
  /** @type {View | null} the latest, which the table may not have reached yet */
  view = null;
  /** @type {Presence} */
  presence = { absent: [], watchers: 0, trouble: null };
  /** @type {Board | null} */
  board = null;
  /** @type {WaitingRoom | null} */
  waiting = null;
  closing = new AbortController();
  root = el(".room");
  words = el("p", { role: "status" });
  wantsRematch = false;

  /** @param {Facts} facts */
  constructor(facts) {
    this.facts = facts;
    const { signal } = this.closing;
    const address = `${location.origin.replace(/^http/, "ws")}/api/rooms/${facts.room}/socket`;
    this.connection = new Connection(() => new WebSocket(address), this);
    this.clock = new TurnClock(() => this.board?.pointer.cancel(), signal);
    const wake = () => {
      this.look();
      if (!document.hidden) this.connection.wake();
    };
    document.addEventListener("visibilitychange", wake, { signal });
    for (const event of ["online", "offline", "pageshow"])
      addEventListener(event, wake, { signal });
    addEventListener("hashchange", () => this.enter(), { signal });
    // Streamlit does not always say that the page has moved on.
    const watch = setInterval(() => this.root.isConnected || this.close(), 1000);
    signal.addEventListener("abort", () => clearInterval(watch));
    dismissStreamlitsDialog(signal);
    this.enter();
  }

  close() {
    this.closing.abort();
    this.connection.close();
    this.board?.close();
  }

  enter() {
    const key = new URLSearchParams(location.hash.slice(1)).get("seat");
    if (key) return this.offerSeat(key);
    this.say("Opening the table…");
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
        history.replaceState(history.state, "", location.pathname + location.search);
        this.enter();
      } catch (error) {
        press.disabled = false;
        setText(this.words, messageOf(error));
      }
    };
    const press = button("Move the seat here", take, ".primary");
    this.connection.close();
    this.say("This private link moves a seat to this device.", press);
  }

  /**
   * Show only this.
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  say(text, ...buttons) {
    this.board?.close();
    this.view = this.board = this.waiting = null;
    setText(this.words, text);
    const back = button("Back to the first screen", () => goTo(), ".small");
    setChildren(this.root, [
      el(".notice.tutorial", {}, el("section.sheet", {}, this.words, buttons, back)),
    ]);
  }

  troubled() {
    if (!this.view) setText(this.words, this.connection.trouble ?? "");
    this.draw();
  }

  /** @param {string} why */
  ended(why) {
    this.say(why);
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

  /** Tell the server whether the player can see the table, which the clock may depend on. */
  look() {
    this.connection.look({ away: document.hidden, busy: this.board?.game?.isBusy ?? true });
  }

  /** @param {Message} message */
  receive({ view, replay, presence, error }) {
    this.presence = presence ?? this.presence;
    if (view) {
      this.view = view;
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
      this.draw();
    }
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
      this.waiting = null;
      this.board = new Board("game", {
        send: (kind, details) => this.post(/** @type {Order} */ ({ kind, ...details })),
        holds: (...kinds) => connection.holds(...kinds),
        isIdle: () => connection.isEmpty,
      });
      this.board.game = new GameSide(this.board, this);
      setChildren(this.root, [this.board.root]);
    }
    const scene = { ...view.board, mode: "game", turn: view.at, submit: "End turn", view };
    this.board.receive(scene, replies, replay);
  }

  draw() {
    this.clock.isCutOff = !this.connection.isOpen;
    if (this.view) this.waiting?.draw(this.view);
    this.board?.drawControls();
  }
}

/**
 * Streamlit covers the page when its own connection breaks. The table does not need that one, and
 * says by itself when it is reconnecting.
 * @param {AbortSignal} signal
 */
function dismissStreamlitsDialog(signal) {
  const observer = new MutationObserver(() => {
    const close = document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]');
    if (close instanceof HTMLElement) close.click();
  });
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {{ parentElement: ShadowRoot, data: Facts }} component */
export default function ({ parentElement, data }) {
  mountOnce(parentElement, () => new Room(data));
}
