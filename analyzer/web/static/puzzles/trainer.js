// @ts-check
// The trainer. Its address names the puzzle; see puzzles/trainer.py for what the server gives.
/** @import { Outcome, Task } from "./attempt.js" */
import { button, el, mountOnce, recall, remember, setText } from "../common/dom.js";
import { ask, noConnection, Refusal, writeAddress } from "../common/http.js";
import { dismissOutageDialog } from "../common/outage.js";
import { say } from "../common/say.js";
import { guardDoubleTaps } from "../common/taps.js";
import { Attempt } from "./attempt.js";
import { Chooser, offer } from "./chooser.js";

/** @typedef {Record<string, string>} Address */
/** @typedef {{ lastGame: string, ruleSets: [string, Address][], upload: object | null }} Facts */
/**
 * @typedef {object} Page
 * @property {Address} address
 * @property {Task | null} task
 * @property {string} standing
 * @property {string} game
 * @property {string[]} lines
 * @property {string} warning
 * @property {number | null} seconds_left
 * @property {number} more_due
 * @property {Record<string, string>} games
 */

const KEYS = ["mode", "puzzle", "theme", "rules", "house", "number"];
const MODES = ["daily", "rush", "misses"];

/** @returns {Address} */
function readAddress() {
  const isOurs = (/** @type {string[]} */ [key, value]) =>
    key === "mode" ? MODES.includes(value) : value && KEYS.includes(key);
  return Object.fromEntries([...new URLSearchParams(location.search)].filter(isOurs));
}

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

class Trainer {
  closing = new AbortController();
  opening = new AbortController();
  /** @type {Attempt | null} */
  attempt = null;
  /** @type {string | null} the address that is on show, or on its way */
  address = null;
  /** @type {string[]} ids of the puzzles that Next has passed */
  skipped = [];
  /** @type {(game: string) => void} */
  tellGame = () => {};
  /** @type {ReturnType<typeof setInterval> | undefined} */
  timer = undefined;
  path = location.pathname;
  upload = ""; // the last one opened; on a slow line a file may come before this script does

  /** @param {Facts} facts */
  constructor(facts) {
    this.facts = facts;
    this.game = facts.lastGame;
    /** @type {{ game?: string, address?: Address, own?: object | null }} */
    this.kept = recall("sessionStorage", "trainer", {});
    this.chooser = new Chooser(
      (wish) => this.ask("list", wish, this.closing.signal),
      (address, game) => {
        this.chooseGame(game);
        this.open(address, "pushState");
      },
    );
    this.tools = el(".tools");
    this.standing = el("span.standing");
    this.warning = el("p.outcome", { role: "alert", "data-tone": "wrong" });
    this.place = el("div");
    this.root = el(".trainer", {}, this.tools, this.warning, this.place, this.chooser.root);
    this.guard = guardDoubleTaps(this.root);
    dismissOutageDialog(this.closing.signal);
    addEventListener("popstate", () => this.followAddress(), { signal: this.closing.signal });
  }

  close() {
    this.closing.abort();
    this.opening.abort();
    this.attempt?.close();
    clearInterval(this.timer);
  }

  /** @param {Facts} facts */
  receive(facts) {
    this.facts = facts;
    const isNew = facts.upload && JSON.stringify(facts.upload) !== this.upload;
    this.upload = JSON.stringify(facts.upload);
    if (!isNew) return this.followAddress();
    this.kept.own = facts.upload;
    this.open({ puzzle: "own" }, "pushState");
    this.root.scrollIntoView({ block: "end" });
  }

  /** A bare address goes on with the last rated puzzle, unless another game was chosen since. */
  followAddress() {
    const address = readAddress();
    if (location.pathname !== this.path || JSON.stringify(address) === this.address) return;
    if (new URLSearchParams(location.search).get("mode") === "progress") return;
    const resumes = !Object.keys(address).length && this.kept.game === this.game;
    this.skipped = [];
    this.open(resumes ? (this.kept.address ?? {}) : address);
  }

  /** @param {string} game */
  chooseGame(game) {
    this.game = game;
    this.tellGame(game);
  }

  /** @type {(route: string, body: object, signal: AbortSignal) => Promise<any>} */
  async ask(route, body, signal) {
    const onTrouble = () => setText(this.warning, noConnection());
    try {
      const answer = await ask(`puzzles/${route}`, body, { signal, onTrouble, seconds: 40 });
      setText(this.warning, "");
      return answer;
    } catch (error) {
      if (error instanceof Refusal) setText(this.warning, error.message);
      else if (!signal.aborted) throw error;
    }
  }

  /**
   * @param {Address} address
   * @param {"replaceState" | "pushState"} how
   * @param {object} more for the wish
   */
  async open(address, how = "replaceState", more = {}) {
    this.opening.abort();
    this.opening = new AbortController();
    const [{ signal }, { href }] = [this.opening, location];
    this.address = JSON.stringify(readAddress());
    this.root.ariaBusy = "true";
    const own = address.puzzle === "own" ? this.kept.own : null;
    const wish = { ...address, own, game: this.game, skipped: this.skipped, today: today() };
    /** @type {Page | undefined} */
    const page = await this.ask("open", { ...wish, ...more }, signal);
    if (signal.aborted || !this.root.isConnected) return;
    if (location.href !== href) {
      this.address = null; // the visitor has moved on meanwhile
      return this.followAddress();
    }
    this.root.ariaBusy = "false";
    if (!page) return this.offerWayOn(address.mode);
    writeAddress(page.address, how);
    this.address = JSON.stringify(readAddress());
    if (!page.address.mode) this.kept = { ...this.kept, game: this.game, address: page.address };
    remember("sessionStorage", "trainer", this.kept);
    this.draw(page);
  }

  /** @param {string | undefined} mode whose page was refused */
  offerWayOn(mode) {
    this.attempt?.close();
    this.place.replaceChildren();
    const label = mode ? say("Try again") : say("Next puzzle");
    this.tools.replaceChildren(button(label, () => this.open(mode ? { mode } : {})));
  }

  /** @param {Page} page */
  draw(page) {
    const { task, address } = page;
    const hadFocus = this.root.matches(":focus-within");
    this.attempt?.close();
    clearInterval(this.timer);
    setText(this.warning, page.warning);
    setText(this.standing, page.standing);
    this.attempt =
      task && new Attempt(task, (outcome, isAnswer) => this.hear(page, outcome, isAnswer));
    if (!this.attempt) return this.drawRest(page);
    const choose = () => this.chooser.show(page.game, address.theme ?? "", this.facts.ruleSets);
    const due = say("Next ({count} due)", { count: page.more_due });
    const next = address.mode ? (page.more_due ? due : say("Done")) : say("Next puzzle");
    const tools = [
      !address.mode && button(say("Choose"), choose),
      page.seconds_left !== null && this.countdown(page.seconds_left),
      this.attempt.noPlay,
      [undefined, "misses"].includes(address.mode) && button(next, () => this.goOn(page), ".next"),
    ];
    this.tools.replaceChildren(...tools.filter(Boolean));
    this.attempt.title.before(this.standing);
    this.place.replaceChildren(this.attempt.root);
    if (address.mode === "rush") this.attempt.noPlay.addEventListener("click", this.guard);
    if (hadFocus) this.attempt.board.root.focus({ preventScroll: true });
  }

  /** @param {Page} page that has no puzzle */
  drawRest({ address, lines, games, game, more_due }) {
    const select = el("select", { "aria-label": say("Game") });
    offer(select, games, game);
    const start = () => {
      this.guard();
      this.skipped = [];
      if (select.value) this.chooseGame(select.value);
      this.open(address, "replaceState", { start: true });
    };
    const isRush = address.mode === "rush";
    const label = isRush ? say("Start") : say("Try them now");
    const tools = [isRush && select, (isRush || more_due > 0) && button(label, start, ".primary")];
    this.tools.replaceChildren();
    this.place.replaceChildren(
      el(
        ".rest",
        {},
        el("h2", {}, isRush ? say("Puzzle rush") : say("My misses")),
        lines.map((line) => el("p", {}, line)),
        el(".tools", {}, tools),
      ),
    );
  }

  /** @param {Page} page */
  goOn({ address, task, game }) {
    const { puzzle, ...rest } = address;
    this.guard();
    this.skipped = [...this.skipped.slice(-200), task?.id ?? puzzle];
    if (rest.rules) rest.number = String(Number(rest.number) + 1);
    this.open(rest, rest.mode ? "replaceState" : "pushState", { game });
  }

  /** @type {(page: Page, outcome: Outcome, isAnswer: boolean) => Promise<void>} */
  async hear({ address }, { standing, text, is_right }, isAnswer) {
    if (standing) setText(this.standing, standing);
    this.tools.querySelector(".next")?.classList.toggle("primary", is_right);
    if (address.mode !== "rush" || !isAnswer) return;
    this.attempt?.close();
    await this.open(address);
    this.attempt?.show(text, is_right ? "right" : "wrong");
  }

  /** @param {number} seconds */
  countdown(seconds) {
    const [end, face] = [Date.now() + seconds * 1000, el("b", { role: "timer" })];
    const tick = () => {
      const left = Math.max(Math.ceil((end - Date.now()) / 1000), 0);
      setText(face, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
      if (left) return;
      clearInterval(this.timer);
      this.open({ mode: "rush" });
    };
    this.timer = setInterval(tick, 250);
    tick();
    return face;
  }
}

/**
 * @param {object} component
 * @param {HTMLElement} component.parentElement
 * @param {Facts} component.data
 * @param {(name: string, value: string) => void} component.setStateValue
 */
export default function ({ parentElement, data, setStateValue }) {
  /** @type {Trainer} */
  const trainer = mountOnce(parentElement, () => new Trainer(data));
  trainer.tellGame = (game) => setStateValue("game", game);
  trainer.receive(data);
  return () => setTimeout(() => trainer.root.isConnected || trainer.close());
}
