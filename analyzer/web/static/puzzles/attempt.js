// @ts-check
// One puzzle on a board. The board's questions and the answer go to /api/puzzles, in order.
/** @import { Answer, Scene } from "../board/board.js" */
import { Board } from "../board/board.js";
import { onKey } from "../board/keyboard.js";
import { button, el, setText } from "../common/dom.js";
import { ask, newId, noConnection, Refusal } from "../common/http.js";
import { say } from "../common/say.js";

/** @typedef {{ ticket: object, id: string, title: string, text: string, no_play: string, has_hints: boolean }} Task */
/**
 * @typedef {object} Outcome
 * @property {boolean} is_right
 * @property {string} text
 * @property {string} about
 * @property {string} title
 * @property {string} standing
 * @property {Record<string, string> | null} analyze
 */
/** @typedef {{ kind: string, layout: number[][] | null, id: string }} Request */

const PATIENCE = 40; // seconds, for what needs the solver

export class Attempt {
  /** @type {Request[]} */
  waiting = [];
  /** @type {Scene | null} */
  scene = null;
  isSolved = false;

  /**
   * @param {Task} task
   * @param {(outcome: Outcome, isAnswer: boolean) => void} told
   * @param {{ routes: string, submit: string }} use the lesson has routes and a button of its own
   */
  constructor(task, told = () => {}, use = { routes: "puzzles", submit: say("Check") }) {
    this.use = use;
    this.task = task;
    this.told = told;
    /** @type {Board} */
    this.board = new Board("solve", {
      send: (kind, /** @type {{ layout?: number[][] }} */ { layout }) =>
        this.send(kind, layout ?? this.board.layout),
      holds: (...kinds) => this.waiting.some(({ kind }) => kinds.includes(kind)),
      isIdle: () => !this.waiting.length,
    });
    this.noPlay = button(task.no_play, () => this.playNothing(), "", { disabled: true });
    this.title = el("strong", {}, task.title);
    this.outcome = el("p.outcome", { role: "status" });
    this.about = el("p.about");
    this.link = el("a.button", { target: "_blank", hidden: true }, say("Analyze"));
    const words = el("p.task", {}, this.title, el("span", {}, task.text));
    this.words = el(".asked", {}, words, this.outcome);
    this.root = el(".attempt", {}, this.words, this.board.root, this.about, this.link);
    const { signal } = this.board.closing;
    addEventListener("keydown", (event) => this.takeKey(event), { signal });
    this.send("lay", null);
  }

  close() {
    this.board.close();
  }

  /** @param {KeyboardEvent} event that comes before anything on the page has the focus */
  takeKey(event) {
    const isIdle = event.target instanceof Element && event.target.matches("body, section");
    if (isIdle && this.scene && this.root.isConnected) onKey(this.board, event);
  }

  playNothing() {
    if (!this.waiting.some(({ kind }) => kind === "end")) this.send("end", null);
    this.board.drawControls();
  }

  /** @type {(kind: string, layout: number[][] | null) => void} */
  send(kind, layout) {
    // A layout is the whole table, so it makes one that has not been sent yet needless.
    const isNeedless = kind === "lay" && this.waiting.at(-1)?.kind === kind;
    if (isNeedless && this.waiting.length > 1) this.waiting.pop();
    this.waiting.push({ kind, layout, id: newId() });
    if (this.waiting.length === 1) this.work();
  }

  async work() {
    const { board, waiting } = this;
    /** @type {Answer[]} */
    const replies = [];
    try {
      await this.ask(waiting[0], replies);
    } catch (error) {
      if (board.closing.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      if (this.scene) replies.push({ notice: error.message, warn: true });
      else this.show(error.message, "wrong");
    }
    waiting.shift();
    if (waiting.length) this.work();
    board.trouble = null;
    if (this.scene && !board.closing.signal.aborted) board.receive(this.scene, replies);
    this.noPlay.disabled = !this.scene || this.isSolved;
  }

  /** @type {(request: Request, replies: Answer[]) => Promise<void>} */
  async ask({ kind, layout, id }, replies) {
    const { board, task, use } = this;
    const onTrouble = () => {
      board.trouble = noConnection();
      if (this.scene) board.drawControls();
      else this.show(board.trouble, "wrong");
    };
    const seconds = kind === "lay" && layout ? undefined : PATIENCE;
    const options = { signal: board.closing.signal, onTrouble, seconds };
    const body = { ticket: task.ticket, layout };
    if (kind === "end")
      return this.judge(await ask(`${use.routes}/answer`, { ...body, id }, options), layout);
    const answer = await ask(
      `${use.routes}/board`,
      { ...body, help: kind === "lay" ? null : kind },
      options,
    );
    if (!this.scene && board.trouble) this.show("", "");
    const setting = { mode: "solve", turn: task.id, submit: use.submit, hints: task.has_hints };
    this.scene = { ...answer.board, ...setting };
    replies.push(answer.reply);
    if (answer.outcome) this.note(answer.outcome, "wrong", false);
  }

  /** @type {(outcome: Outcome, layout: number[][] | null) => void} */
  judge(outcome, layout) {
    this.isSolved = outcome.is_right;
    // A solved puzzle is only to look at, so that no later tap counts against it.
    const mode = outcome.is_right ? "show" : "solve";
    const judged = { mode, submitted: layout !== null };
    if (this.scene) this.scene = { ...this.scene, ...judged };
    this.board.root.dataset.mode = mode;
    this.note(outcome, outcome.is_right ? "right" : "wrong", true);
  }

  /** @type {(outcome: Outcome, tone: string, isAnswer: boolean) => void} */
  note(outcome, tone, isAnswer) {
    const { text, title, about, analyze } = outcome;
    if (text) this.show(text, tone);
    if (title) setText(this.title, title);
    setText(this.about, about);
    if (analyze)
      Object.assign(this.link, { hidden: false, href: `/analyze?${new URLSearchParams(analyze)}` });
    if (isAnswer) this.words.scrollIntoView({ block: "nearest" });
    this.told(outcome, isAnswer);
  }

  /** @type {(text: string, tone: string) => void} */
  show(text, tone) {
    setText(this.outcome, text);
    this.outcome.dataset.tone = tone;
  }
}
