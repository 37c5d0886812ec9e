// @ts-check
// A room's socket. Each command is kept until it is answered, and sent again after a break.
/** @import { Command, Message } from "../common/protocol" */
import { language, say } from "../common/say.js";

const RETRY = [250, 500, 1000, 2000, 3000]; // milliseconds before each new attempt
const HEARTBEAT = 10_000;
const SILENCE = 15_000; // longer than the solver may take
const WAKING = 2500; // a phone that has slept may hold a socket that is long dead
const FINAL = ["no_such_room", "no_such_token", "damaged"];
const REPLACEABLE = ["lay", "sort"]; // each holds the whole layout or order
const WORTH_KEEPING = ["lay", "end", "draw", "pass", "sort"]; // through a refresh

/** @typedef {{ kind: Command["kind"], [detail: string]: unknown }} Order */
/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} receive
 * @property {() => void} troubled `trouble` has changed
 * @property {(why: string) => void} ended no new attempt would help
 */
/**
 * Where unanswered moves outlast the page.
 * @typedef {object} Shelf
 * @property {() => (Order & { id: string })[]} read
 * @property {(orders: Order[]) => boolean} write gives whether it could
 */

export class Connection {
  /** @type {(Order & { id: string })[]} */
  queue = [];
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {string | null} */
  trouble = null;
  /** @type {Record<string, ReturnType<typeof setTimeout>>} */
  timers = {};
  isOpen = false;
  isSent = false; // the first command of the queue, on this socket
  isShelved = true;
  isTouched = true; // since the server was last told; opening the page counts
  attempts = 0;
  count = 0;
  looking = { away: false, busy: false };
  name = crypto.getRandomValues(new Uint32Array(3)).join("x");

  /**
   * @param {() => WebSocket} dial
   * @param {Listener} listener
   * @param {Shelf} shelf
   */
  constructor(dial, listener, shelf) {
    this.dial = dial;
    this.listener = listener;
    this.shelf = shelf;
    this.queue = shelf.read();
  }

  /** Each keeps its id and its turn's name, so the server skips one that is done or too late. */
  shelve() {
    return this.shelf.write(this.queue.filter(({ kind }) => WORTH_KEEPING.includes(kind)));
  }

  get isEmpty() {
    return !this.queue.length;
  }

  /** @param {string[]} kinds */
  holds(...kinds) {
    return this.queue.some(({ kind }) => kinds.includes(kind));
  }

  /** @param {Order} order */
  send(order) {
    const unsent = this.queue.length > Number(this.isSent);
    if (unsent && this.queue.at(-1)?.kind === order.kind && REPLACEABLE.includes(order.kind)) {
      this.queue.pop();
    }
    this.queue.push({ ...order, id: `${this.name} ${++this.count}` });
    this.flush();
    this.isShelved = this.shelve();
  }

  /** @param {{ away: boolean, busy: boolean }} looking */
  look(looking) {
    if (looking.away === this.looking.away && looking.busy === this.looking.busy) return;
    this.looking = looking;
    this.ping(SILENCE);
  }

  /** The player has touched the page. The next heartbeat says so. */
  touch() {
    this.isTouched = true;
  }

  /** Find out quickly whether the socket has survived a sleep or a change of network. */
  wake() {
    if (this.isOpen) this.ping(this.isEmpty ? WAKING : SILENCE);
    else if (!this.socket && this.attempts) this.open();
  }

  open() {
    this.hangUp();
    const socket = this.dial();
    this.socket = socket;
    socket.onopen = () => {
      socket.send(JSON.stringify({ lang: language() })); // the cookie says who this is
      this.isOpen = true;
      this.ping(SILENCE);
      this.flush();
    };
    socket.onmessage = ({ data }) => this.read(JSON.parse(data));
    socket.onclose = () => this.lost();
    this.after("silence", SILENCE, () => this.lost());
  }

  close() {
    this.hangUp();
    this.attempts = 0;
  }

  hangUp() {
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.isOpen = this.isSent = false;
  }

  /** @param {string} [why] */
  lost(why = say("The connection is lost.")) {
    this.hangUp();
    this.after("retry", RETRY[Math.min(this.attempts++, RETRY.length - 1)], () => this.open());
    const kept = say("{why} Reconnecting… Your moves are kept.", { why });
    this.report(this.isShelved ? kept : say("{why} Reconnecting… Keep this page open.", { why }));
  }

  /** @param {number} patience */
  ping(patience) {
    if (!this.isOpen) return;
    const look = { kind: "look", id: "look", ...this.looking, touched: this.isTouched };
    this.isTouched = false;
    this.socket?.send(JSON.stringify(look));
    this.after("silence", patience, () => this.lost());
  }

  flush() {
    if (!this.isOpen || this.isSent || this.isEmpty) return;
    this.isSent = true;
    this.socket?.send(JSON.stringify(this.queue[0]));
  }

  /** @param {Message} message */
  read(message) {
    const { error, done } = message;
    if (error && !done) {
      if (!FINAL.includes(error.code)) return this.lost(error.text);
      this.close();
      this.queue = [];
      this.shelve();
      return this.listener.ended(error.text);
    }
    clearTimeout(this.timers.silence);
    this.after("heartbeat", HEARTBEAT, () => this.ping(SILENCE));
    const answered = this.isSent && done === this.queue[0].id;
    if (answered && error?.code === "not_saved") {
      this.after("resend", 1000, () => {
        this.isSent = false;
        this.flush();
      });
      return this.report(say("Not saved yet: {why}", { why: error.text }));
    }
    if (answered) {
      this.queue.shift();
      this.shelve();
      this.isSent = false;
      this.flush();
    }
    if (answered || this.attempts) this.report(null);
    this.attempts = 0;
    this.listener.receive(message);
  }

  /** @param {string | null} trouble */
  report(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.listener.troubled();
  }

  /**
   * @param {string} name
   * @param {number} delay
   * @param {() => void} run
   */
  after(name, delay, run) {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(run, delay);
  }
}
