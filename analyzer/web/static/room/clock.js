// @ts-check
// The turn's clock. The server keeps the time; this counts down from its last word.
/** @import { ClockView } from "../common/protocol" */
import { el, setText } from "../common/dom.js";
import { say } from "../common/say.js";
import { minutes } from "./words.js";

export class TurnClock {
  /** @type {ClockView | null} */
  told = null;
  since = 0;
  isCutOff = false; // the server may be down, and that time does not count
  node = el(".clock", { role: "timer", "aria-label": say("Time left"), hidden: true });

  /**
   * @param {() => void} onTimeUp
   * @param {AbortSignal} signal
   */
  constructor(onTimeUp, signal) {
    const timer = setInterval(() => {
      const wasUp = this.node.textContent === minutes(0);
      if (!this.isCutOff) this.draw();
      if (this.told && this.left <= 0 && !wasUp) onTimeUp();
    }, 200);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  get left() {
    const { left = 0, limit = 0, running = false } = this.told ?? {};
    return Math.min(left - (running ? (performance.now() - this.since) / 1000 : 0), limit);
  }

  /** @param {ClockView | null} clock */
  follow(clock) {
    this.told = clock;
    this.since = performance.now();
    this.draw();
  }

  draw() {
    this.node.hidden = !this.told;
    setText(this.node, minutes(this.left));
    this.node.classList.toggle("urgent", this.left <= 10);
  }
}
