// A hint, a little at a time: how many, then which, then the steps. It is the step player too.
import { clamp, countOf } from "../common/dom.js";

export class Hints {
  constructor(board) {
    this.board = board;
    this.forget();
  }

  forget() {
    this.hint = null;
    this.advice = null; // the expert's choice, where that is not the most cards
    this.frames = []; // the steps on show: the hint's or the expert's
    this.grade = null; // "count", "which" or "steps"; null while it is put away
    this.quiet = false;
    this.step = 0;
  }

  /** The Hint button: the next grade. */
  more() {
    if (!this.hint) return this.board.ask("hint");
    this.board.notice = null;
    this.board.selection = [];
    if (this.quiet) this.quiet = false;
    else if (this.grade === "steps") this.stepBy(1);
    else if (this.grade === "which") this.startSteps(this.hint.steps);
    else if (this.grade && this.hint.steps.length) this.grade = "which";
    this.grade ??= "count";
    this.board.showMarks();
  }

  receive(hint) {
    this.hint = hint;
    this.grade = "count";
    this.quiet = false;
  }

  /** The player has moved a card, so the steps end and the referee's word comes first. */
  interrupt() {
    this.quiet = true;
    if (this.grade === "steps") this.grade = "which";
  }

  startSteps(frames) {
    this.frames = frames;
    this.showStep(1);
  }

  stepBy(change) {
    const step = clamp(this.step + change, 0, this.frames.length);
    if (step !== this.step) this.showStep(step);
  }

  showStep(step) {
    const layout = step ? this.frames[step - 1].layout : this.board.scene.home;
    const undoable = this.grade !== "steps"; // one Undo leaves all the steps
    this.grade = "steps";
    this.step = step;
    this.board.lay(layout, { duration: 500, undoable });
  }

  get marked() {
    if (this.grade === "which") return this.hint.cards;
    if (this.grade !== "steps") return [];
    if (this.step) return this.frames[this.step - 1].moved;
    const laid = this.frames.at(-1)?.layout.flat() ?? [];
    return this.board.scene.held.filter((id) => laid.includes(id));
  }

  /** What the status line should say, if anything. */
  get status() {
    if (!this.grade || this.quiet) return null;
    return this.grade === "steps" ? this.stepStatus() : this.hintStatus();
  }

  hintStatus() {
    const { hint, advice, grade } = this;
    const label = grade === "count" ? "Which?" : "Show the steps";
    const actions = hint.steps.length ? [{ label, run: () => this.more() }] : [];
    // The reason names cards, so it waits until the player has asked which.
    const aside = advice && { text: grade === "count" ? advice.brief : advice.reason };
    if (grade === "which" && advice?.steps.length) {
      aside.action = { label: "Show it", run: () => this.startSteps(advice.steps) };
    }
    return { text: hint[grade], aside, tone: "hint", actions };
  }

  stepStatus() {
    const { frames, step } = this;
    const total = frames.length;
    const { idea } = this.board.scene;
    const start = total ? `The play takes ${countOf(total, "step")}.` : "Nothing changes.";
    return {
      text: step ? `${frames[step - 1].text}.` : idea ? `${idea}.` : start,
      chip: `${step} / ${total}`,
      tone: "hint",
      actions: [
        { label: "Back", run: () => this.stepBy(-1), disabled: !step },
        { label: "Next", run: () => this.stepBy(1), disabled: step === total },
      ],
    };
  }
}
