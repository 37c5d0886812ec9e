// @ts-check
// What the user has done that Python has yet to acknowledge; see web/analyze/history.py.

/** @typedef {import("./types.js").Action} Action */

const RESEND = 1500;

export class Actions {
  /** @param {(message: object) => void} post */
  constructor(post) {
    this.post = post;
    this.client = crypto.getRandomValues(new Uint32Array(3)).join("x");
    /** @type {(Action & { number: number, on: string })[]} */
    this.waiting = [];
    this.count = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
  }

  /**
   * @param {Action} action
   * @param {string} on the version of the position on show
   */
  send(action, on) {
    this.waiting.push({ ...action, on, number: ++this.count });
    this.schedule(20); // the tap is painted first
  }

  /** @param {number} delay */
  schedule(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.post({ client: this.client, actions: this.waiting });
      this.schedule(RESEND);
    }, delay);
  }

  /** @param {{ client: string, done: number }} receipt */
  acknowledge({ client, done }) {
    if (client === this.client) this.waiting = this.waiting.filter(({ number }) => number > done);
    if (!this.waiting.length) this.close();
  }

  close() {
    clearTimeout(this.timer);
  }
}

/**
 * A handler that ignores the second half of a double tap, on whatever has come under the finger.
 * @param {number} pause milliseconds
 * @returns {(event: MouseEvent, run: () => void) => void}
 */
export function singleTaps(pause) {
  let last = { time: -Infinity, x: 0, y: 0 };
  return ({ timeStamp: time, clientX: x, clientY: y }, run) => {
    if (time - last.time < pause && Math.hypot(x - last.x, y - last.y) < 24) return;
    last = { time, x, y };
    run();
  };
}
