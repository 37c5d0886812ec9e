// @ts-check
// The turn timer: one large button that passes the turn. The browser keeps it.
/** @import { Turn } from "./turns.js" */
/** @import { TablePage } from "./page.js" */
import { button, el, recall, refill, remember, setText } from "../common/dom.js";
import { say } from "../common/say.js";
import { isMuted, playSound, prepareSound, setMuted } from "../common/sound.js";
import { minutes } from "../room/words.js";
import { leftOf, nextTurn, pausedOrResumed, soundBetween, WARNING } from "./turns.js";

const LENGTHS = [15, 30, 45, 60, 90, 120, 180, 300, 600]; // seconds
const DOUBLE_TAP = 600; // milliseconds
const LOUDNESS = 0.5;

export class Timer {
  isBusy = false;
  /** @type {Turn | null} null until it is started */
  turn = recall("localStorage", "turn", null);
  /** @type {Turn | null} the one before, for a pass by mistake */
  passed = null;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  awake;

  /** @param {TablePage} page */
  constructor(page) {
    const { signal } = page.closing;
    this.page = page;
    this.heard = this.turn ? leftOf(this.turn, Date.now()) : 0;
    this.who = el("bdi.who");
    this.time = el("span.time", { role: "timer" });
    this.help = el("span");
    this.big = button([this.who, this.time, this.help], () => this.pass(), ".big");
    this.pause = button("", () => this.turn && this.set(pausedOrResumed(this.turn, Date.now())));
    this.back = button(say("Undo"), () => this.set(this.passed));
    this.stop = button(say("Stop"), () => this.set(null));
    this.sound = button(say("Sound"), () => {
      setMuted(!isMuted());
      this.draw();
    });
    this.lengths = el("select");
    this.lengths.addEventListener("change", () => {
      remember("localStorage", "turn seconds", Number(this.lengths.value));
      this.draw();
    });
    this.root = el(
      ".timer.stack",
      {},
      this.big,
      el(".switches", {}, this.pause, this.back, this.stop, this.sound),
      el("label", {}, say("Time for each turn"), this.lengths),
    );
    prepareSound(signal);
    const ticking = setInterval(() => this.tick(), 200);
    document.addEventListener("visibilitychange", () => this.keepAwake(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      this.keepAwake();
    });
    this.keepAwake();
  }

  /** @returns {number} the player's choice, or else the rules' */
  get seconds() {
    const rules = this.page.tools.repair.entry.position.shown?.deck.turn_seconds;
    return recall("localStorage", "turn seconds", rules ?? 60);
  }

  pass() {
    const [{ turn }, now] = [this, Date.now()];
    if (turn?.since && now >= turn.since && now - turn.since < DOUBLE_TAP) return;
    if (turn?.since === null) this.set(pausedOrResumed(turn, now));
    else this.set(nextTurn(turn, this.seconds, now), turn);
  }

  /** @type {(turn: Turn | null, passed?: Turn | null) => void} */
  set(turn, passed = null) {
    this.turn = turn;
    this.passed = passed;
    this.heard = turn ? leftOf(turn, Date.now()) : 0;
    remember("localStorage", "turn", turn);
    this.keepAwake();
    this.draw();
  }

  /** A browser allows this only over https or on the machine itself, and ends it when hidden. */
  keepAwake() {
    this.awake?.then((lock) => lock?.release());
    const isWanted = this.turn?.since && !document.hidden && !this.page.closing.signal.aborted;
    this.awake = isWanted ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
  }

  /** It sounds under the page's other tools too. */
  tick() {
    const left = this.turn ? leftOf(this.turn, Date.now()) : 0;
    const due = soundBetween(this.heard, left);
    this.heard = left;
    if (due) playSound(due, LOUDNESS);
    if (this.root.isConnected) this.draw();
  }

  draw() {
    const { turn, seconds } = this;
    const { pad } = this.page.tools.score;
    const names = pad?.sheet?.evening.names ?? [];
    const left = turn ? leftOf(turn, Date.now()) : seconds * 1000;
    const isPaused = turn?.since === null;
    const number = turn?.number ?? 0;
    const who = names[number % names.length] ?? say("Turn {number}", { number: number + 1 });
    let help = left ? say("Tap to pass the turn") : say("Time is up. Tap to pass the turn");
    if (!turn || isPaused) help = turn ? say("Paused. Tap to go on") : say("Tap to start");
    setText(this.who, who);
    setText(this.time, minutes(left / 1000));
    setText(this.help, help);
    const urgency = left ? (left <= WARNING ? "soon" : "running") : "up";
    this.big.dataset.state = !turn || isPaused ? "waiting" : urgency;
    setText(this.pause, isPaused ? say("Go on") : say("Pause"));
    this.pause.disabled = this.stop.disabled = !turn;
    this.back.disabled = !this.passed;
    this.sound.ariaPressed = String(!isMuted());
    refill(this.lengths, seconds, () =>
      [...new Set([...LENGTHS, seconds])]
        .sort((a, b) => a - b)
        .map((value) => el("option", { value, selected: value === seconds }, minutes(value))),
    );
  }
}
