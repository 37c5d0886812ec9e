// The status line and the buttons.
import { button, countOf, el, refill, setChildren, setText } from "../common/dom.js";

export class Controls {
  constructor(board) {
    this.board = board;
    this.chip = el("span.chip");
    this.text = el("span");
    this.aside = el(".aside", { role: "status" });
    this.offers = el(".offers");
    this.offered = [0, 1].map((at) => button("", () => this.actions[at].run(), ".small"));
    this.words = el(".words", { role: "status" }, this.text);
    this.status = el(".status", {}, this.chip, this.words, this.aside, this.offers);
    const sort = (label, by) =>
      button(label, () => board.sortHand(by), ".small", {
        "aria-label": `Sort by ${by}`,
        title: `Sort by ${by}`,
      });
    const b = (this.buttons = {
      runs: sort("Runs", "runs"),
      sets: sort("Sets", "sets"),
      hint: button("Hint", () => board.hints.more(), ".small"),
      finish: button("Finish my move", () => board.ask("finish"), ".small"),
      best: button("Play it for me", () => board.ask("best"), ".small"),
      draw: button("Draw", () => board.ask(board.game.view.stock_size ? "draw" : "pass")),
      drawOn: button("Draw until I can play", () => board.ask("draw", { until_playable: true }), ".long"),
      undo: button("Undo", () => board.undo()),
      restore: button("Restore turn", () => board.restore()),
      end: button("End turn", () => board.ask("end"), ".primary"),
    });
    this.bar = el(
      ".bar",
      {},
      el(
        ".aids",
        {},
        el(".sorts", {}, el("span", {}, "Sort"), b.runs, b.sets),
        b.hint,
        b.finish,
        b.best,
      ),
      el(".acts", {}, b.draw, b.drawOn, b.undo, b.restore, b.end),
    );
  }

  draw() {
    const { board, buttons: b } = this;
    const { scene, isLive: live } = board;
    const focused = board.root.getRootNode().activeElement;
    this.bar.hidden = !board.isPlayable;
    this.status.hidden = scene.mode === "show" && !scene.faults.some(Boolean);
    b.draw.hidden = !scene.view;
    b.drawOn.hidden = !scene.view?.draws_until_playable;
    b.hint.hidden = b.finish.hidden = b.best.hidden = (scene.view ?? scene).hints === false;
    setText(b.draw, scene.view?.stock_size === 0 ? "Pass" : "Draw");
    setText(b.end, scene.submit ?? "");
    b.draw.disabled = b.hint.disabled = b.best.disabled = !live;
    b.drawOn.disabled = !live || !scene.view?.stock_size;
    b.undo.disabled = !live || !board.past.length;
    b.restore.disabled = b.finish.disabled = !live || !board.isDisturbed;
    b.end.disabled = !live || !board.isJudged || Boolean(scene.fault) || Boolean(scene.submitted);
    this.say(this.message());
    // A button that is disabled or gone would take the keyboard's focus out of the board.
    if (focused && (focused.disabled || !focused.isConnected))
      board.root.focus({ preventScroll: true });
  }

  say({ text, aside, chip, tone, actions = [] }) {
    const { opening } = this.board.scene;
    chip ??= opening && this.board.isLive ? `${opening.points} / ${opening.needed} points` : "";
    aside ??= this.board.game?.aside;
    this.actions = actions;
    this.status.dataset.tone = tone ?? "";
    setText(this.chip, chip);
    setText(this.text, text);
    refill(this.aside, aside ?? null, () => [
      aside && el("span", {}, aside.text),
      aside?.action && button(aside.action.label, aside.action.run, ".small"),
    ]);
    setChildren(this.offers, this.offered.slice(0, actions.length));
    actions.forEach(({ label, disabled = false }, at) => {
      setText(this.offered[at], label);
      this.offered[at].disabled = disabled;
    });
  }

  /** The most pressing thing to say. */
  message() {
    const { board } = this;
    const { scene, notice, selection } = board;
    if (scene.mode === "show") return { text: scene.faults.find(Boolean) ?? "", tone: "warn" };
    if (board.trouble) return { text: board.trouble, tone: "warn" };
    const aboutGame = board.game?.status();
    if (aboutGame) return aboutGame;
    if (notice) {
      const actions = notice.offer ? [{ label: "Show a hint", run: () => board.hints.more() }] : [];
      return { text: notice.text, tone: notice.warn ? "warn" : "", actions };
    }
    if (selection.length) {
      const actions = [{ label: "New meld", run: () => board.move(selection, {}) }];
      if (selection.every((id) => board.putDown.includes(id))) {
        actions.unshift({ label: "Take back", run: () => board.move(selection, { hand: true }) });
      }
      const run = board.jokers.find(({ card }) => String(selection) === String(card))?.other_end;
      if (run?.length && board.isLive)
        actions[1] = { label: "Other end", run: () => board.turn(run) };
      return { text: `${selection.length} chosen. Tap a meld or the felt.`, actions };
    }
    const hint = board.hints.status;
    if (hint) return hint;
    // Between a drop and Python's word on it, the line stays as it is rather than flicker.
    if (!board.isJudged) return this.verdict ?? { text: "" };
    return (this.verdict = this.standing());
  }

  standing() {
    const { scene, isDisturbed, putDown } = this.board;
    const played = countOf(putDown.length, scene.noun);
    if (scene.submitted) return { text: `${played} played.`, tone: "good" };
    if (isDisturbed && !scene.fault)
      return {
        text: `A legal play of ${played}. Play on, or press ${scene.submit}.`,
        tone: "good",
      };
    if (isDisturbed) return { text: scene.fault ?? "" };
    const task = scene.opening
      ? "Open with new melds from your hand"
      : `Put ${scene.noun}s on the table`;
    if (!scene.view) return { text: `${task}.` };
    return { text: `Your turn. ${task}, or ${scene.view.stock_size ? "draw" : "pass"}.` };
  }
}
