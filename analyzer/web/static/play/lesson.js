// @ts-check
// The newcomer's lesson: one exercise after another. See puzzles/course.py for what they are.
import { button, el, mountOnce } from "../common/dom.js";
import { writeAddress } from "../common/http.js";
import { dismissOutageDialog } from "../common/outage.js";
import { say } from "../common/say.js";
import { guardDoubleTaps } from "../common/taps.js";
import { Attempt } from "../puzzles/attempt.js";

/**
 * @typedef {object} Course
 * @property {{ rules: string, house: string }} named
 * @property {{ code: string, title: string, text: string }[]} exercises
 * @property {string} drawing
 */

class Lesson {
  root = el(".trainer.lesson");
  closing = new AbortController();
  /** @type {Attempt | null} */
  attempt = null;

  /** @param {Course} course */
  constructor(course) {
    this.course = course;
    this.guard = guardDoubleTaps(this.root);
    dismissOutageDialog(this.closing.signal);
    const step = Number.parseInt(new URLSearchParams(location.search).get("step") ?? "", 10);
    this.open(step > 0 ? step - 1 : 0);
  }

  close() {
    this.closing.abort();
    this.attempt?.close();
  }

  /** @param {number} at */
  open(at) {
    const { named, exercises } = this.course;
    this.attempt?.close();
    const house = named.house ? { house: named.house } : undefined;
    writeAddress({ lesson: named.rules, ...house, step: String(at + 1) });
    if (at >= exercises.length) return this.end();
    const { code, title, text } = exercises[at];
    const go = (/** @type {number} */ change) => () => {
      this.guard();
      this.open(at + change);
    };
    const next = button(say("Skip"), go(1), ".next");
    const ticket = { ...named, exercise: code };
    const task = { ticket, id: code, title, text, no_play: "", has_hints: true };
    const told = (/** @type {{ is_right: boolean }} */ { is_right }) => {
      next.classList.toggle("primary", is_right);
      if (is_right) next.textContent = say("Next");
    };
    this.attempt = new Attempt(task, told, { routes: "lesson", submit: say("End turn") });
    const place = say("Lesson {number} of {total}", { number: at + 1, total: exercises.length });
    const back = at > 0 && button(say("Back"), go(-1));
    this.root.replaceChildren(el(".tools", {}, el("b", {}, place), back, next), this.attempt.root);
  }

  end() {
    const ways = [
      el("a.button.primary", { href: "/?for=play" }, say("Play a game")),
      el("a.button", { href: "/puzzles" }, say("Try a puzzle")),
      button(say("Do the lesson again"), () => this.open(0)),
    ];
    const heading = el("h2", {}, say("You are ready to play"));
    const last = el("p", {}, this.course.drawing);
    this.root.replaceChildren(el(".rest", {}, heading, last, el(".tools", {}, ways)));
  }
}

/** @param {{ parentElement: HTMLElement, data: Course }} component */
export default function ({ parentElement, data }) {
  /** @type {Lesson} */
  const lesson = mountOnce(parentElement, () => new Lesson(data));
  return () => setTimeout(() => lesson.root.isConnected || lesson.close());
}
