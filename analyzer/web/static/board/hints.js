// A hint, a little at a time: how many, then which, then the steps. It is the step player too.
import { clamp, recall, remember } from "../common/dom.js";
import { say, sayN, stepCount } from "../common/say.js";
import { brokenPieces, partWords, stepMarks } from "./steps.js";

/** What the visitor wants help for: "most" or "winning". Analyze shares it. */
export const helpGoal = () => (recall("localStorage", "help for") === "winning" ? "winning" : "most");

export class Hints {
  constructor(board) {
    this.board = board;
    this.forget();
  }

  forget() {
    this.hint = null;
    this.frames = []; // the steps on show
    this.grade = null; // "count", "which" or "steps"; null while it is put away
    this.quiet = false;
    this.step = 0;
  }

  /** The Hint button: the next grade. */
  more() {
    if (!this.hint) return this.ask();
    this.board.notice = null;
    this.board.selection = [];
    if (this.quiet) this.quiet = false;
    else if (this.grade === "steps") this.stepBy(1);
    else if (this.grade === "which") this.startSteps(this.hint.steps);
    else if (this.grade && this.hint.steps.length) this.grade = "which";
    this.grade ??= "count";
    this.board.showMarks();
  }

  ask(goal = helpGoal()) {
    this.goal = goal;
    this.board.ask("hint", this.board.game ? { goal } : {});
  }

  askFor(goal) {
    remember("localStorage", "help for", goal);
    this.ask(goal);
  }

  receive(hint) {
    this.hint = hint;
    this.shownGoal = this.goal;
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

  get marks() {
    if (this.grade === "steps") return stepMarks(this.frames, this.step, this.board.scene.held);
    return { hinted: this.grade === "which" ? this.hint.cards : [] };
  }

  /** The step's broken pieces; null unless a step is on show. */
  get broken() {
    return this.grade === "steps" && this.step ? brokenPieces(this.frames[this.step - 1]) : null;
  }

  /** What the status line should say, if anything. */
  get status() {
    if (!this.grade || this.quiet) return null;
    return this.grade === "steps" ? this.stepStatus() : this.hintStatus();
  }

  hintStatus() {
    const { hint, grade } = this;
    const label = grade === "count" ? say("Which?") : say("Show the steps");
    const actions = hint.steps.length ? [{ label, run: () => this.more() }] : [];
    return { text: hint[grade], aside: this.otherGoal(), tone: "hint", actions };
  }

  /** In a game, what this hint is for, and the way to the other kind. */
  otherGoal() {
    const { hint, board } = this;
    if (!board.game) return null;
    const ofTiles = board.scene.noun === "tile";
    if (this.shownGoal === "winning") {
      const label = ofTiles ? say("Most tiles instead") : say("Most cards instead");
      return { text: say("Hint for winning."), action: { label, run: () => this.askFor("most") } };
    }
    if (!hint.steps.length || hint.cards.length === board.scene.held.length) return null;
    const name = ofTiles ? say("Hint for the most tiles.") : say("Hint for the most cards.");
    const action = { label: say("Help me win instead"), run: () => this.askFor("winning") };
    return { text: hint.warning || name, action };
  }

  stepStatus() {
    const { frames, step } = this;
    const total = frames.length;
    const { idea } = this.board.scene;
    const start = total
      ? sayN("The play takes {count} step.", "The play takes {count} steps.", total)
      : say("Nothing changes.");
    return {
      text: step ? `${frames[step - 1].text}.` : idea ? `${idea}.` : start,
      chip: [stepCount(step, total), partWords(frames, step)].filter(Boolean).join(" · "),
      tone: "hint",
      actions: [
        { label: say("Back"), run: () => this.stepBy(-1), disabled: !step },
        { label: say("Next"), run: () => this.stepBy(1), disabled: step === total },
      ],
    };
  }
}
