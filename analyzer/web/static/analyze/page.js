// @ts-check
// The Analyze page: the verdict, the position and the answer.
/** @import { Facts } from "./types.js" */
/** @import { Verdict } from "./verdict.js" */
import { button } from "../common/dom.js";
import { noConnection } from "../common/http.js";
import { say } from "../common/say.js";
import { guardDoubleTaps } from "../common/taps.js";
import { Answer } from "./answer.js";
import { Entry } from "./entry.js";
import { Extras } from "./extras.js";
import { isForWinning, Options } from "./options.js";
import { Panes } from "./panes.js";
import { LinkedPosition } from "./position.js";
import { PuzzleFile, Sharing } from "./sharing.js";
import { mount, Shell } from "./shell.js";
import { repairKeys, Solving } from "./solving.js";
import { verdictOn } from "./verdict.js";

class AnalyzePage extends Shell {
  /** @param {Facts} facts */
  constructor(facts) {
    super(facts);
    const { signal } = this.closing;
    const draw = () => this.draw();
    this.position = new LinkedPosition(facts.lastGame, draw, signal);
    this.solving = new Solving("solve", draw, signal);
    /** @type {Solving<import("./types.js").Repaired>} */
    this.mending = new Solving("repair", draw, signal);
    this.entry = new Entry(this.position, facts.uploadBytes);
    this.guard = guardDoubleTaps(this.root, (target) => target === this.entry.undo);
    this.file = new PuzzleFile();
    this.sharing = new Sharing(say("Share"), this.file.root);
    this.options = new Options((edit) => this.entry.act(edit), this.sharing.root);
    this.extras = new Extras(draw);
    this.answer = new Answer(
      (play) => this.apply(play.table),
      () => this.panes.show("answer"),
    );
    this.answer.root.append(this.extras.root);
    this.retry = button(say("Try again"), () => {
      this.solving.forget();
      this.mending.forget();
      this.draw();
    });
    this.drew = button(say("I drew"), () => {
      this.entry.picker.aim("drawn");
      this.entry.enterBy("tap");
      this.panes.show("entry");
    });
    const panes = [this.entry.root, this.answer.root, this.options.root];
    this.panes = new Panes(draw, [this.retry, this.drew], panes);
    this.root.append(this.panes.root);
    this.onPaste((photo) => {
      this.entry.paste(photo);
      this.panes.show("entry");
    });
    addEventListener("popstate", () => this.position.followAddress(), { signal });
  }

  /** @param {Facts} facts */
  receive(facts) {
    super.receive(facts);
    this.position.followAddress();
    const fields = this.takeOrder();
    if (fields) this.entry.set(fields);
    if (fields && "hand" in fields) this.root.scrollIntoView();
    this.draw();
  }

  /** @param {string} table */
  apply(table) {
    this.guard();
    this.entry.act({ do: "apply", table });
    this.panes.show("entry");
  }

  draw() {
    const { position, solving, mending, root } = this;
    const { shown, waiting } = position;
    this.entry.draw(this.facts.games);
    root.classList.toggle("empty", !shown);
    if (!shown) {
      root.ariaBusy = "true";
      return this.drawVerdict({ title: say("Analyze a position") });
    }
    const result = (/** @type {object | undefined} */ more) => solving.result(more);
    solving.follow(shown.asked?.hand.length ? { ...shown.asked.keys, boards: true } : null);
    mending.follow(repairKeys(shown));
    const wentOut = position.now.by === "apply" && position.hadHand && !shown.asked?.hand.length;
    const verdict = wentOut
      ? { title: say("You went out"), detail: say("Clear the position to start another.") }
      : verdictOn(shown, result, () => mending.result({ most: true }), isForWinning());
    root.ariaBusy = String(waiting.length > 0 || !verdict);
    this.drawVerdict(verdict ?? { title: say("Thinking…") });
    const best = result(undefined).found;
    // The old answer stays, faded, until the new one comes, so that a click on it is not lost.
    if (verdict) {
      this.answer.draw(verdict);
      this.extras.draw(isForWinning() ? undefined : best, result, shown.deck.noun);
    }
    this.options.draw(shown);
    this.sharing.draw(this.linkTo("analyze", position.link));
    this.file.draw(best?.boards.puzzle_file);
    if (!waiting.length) this.tellRules(shown.deck);
  }

  /** @param {Verdict} verdict */
  drawVerdict({ title, detail, notes = [], plays = [], isMistake, mayRetry, draws }) {
    const { entry, panes } = this;
    const { shown } = this.position;
    const isOffline = this.solving.isOffline || this.mending.isOffline;
    const trouble = isOffline ? noConnection() : entry.trouble;
    const alarm = trouble || (isMistake && detail) || shown?.missing_pins;
    const prompt = entry.picker.target === "drawn" && say("Tap what you drew.");
    panes.tell(title, prompt || detail || notes[0] || "", alarm);
    if (panes.isAnswer) panes.offerTurn(say("Position"), false);
    else if (plays.length) panes.offerTurn(say("Steps"), true);
    else panes.offerTurn(shown?.asked?.hand.length ? say("More") : "", false);
    this.retry.hidden = !mayRetry;
    this.drew.hidden = !draws;
  }
}

/** @param {import("./shell.js").Component} component */
export default (component) => mount(component, AnalyzePage);
