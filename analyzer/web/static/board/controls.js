// The status line and the buttons.
import { button, el, refill, setChildren, setText } from "../common/dom.js";
import { countPieces } from "../common/faces.js";
import { setSentence } from "../common/ranges.js";
import { say, sayN } from "../common/say.js";
import { keys } from "./keyboard.js";

const LONG = 100; // letters; more need a phone's whole width

export class Controls {
  constructor(board) {
    this.board = board;
    this.chip = el("span.chip");
    this.text = el("span");
    this.aside = el(".aside", { role: "status" });
    this.keyList = el(".key-list", { hidden: true });
    this.offers = el(".offers");
    this.offered = [0, 1].map((at) => button("", () => this.actions[at].run(), ".small"));
    this.words = el(".words", { role: "status" }, this.text);
    this.status = el(".status", {}, this.chip, this.words, this.aside, this.offers);
    const sort = (label, by, about) =>
      button(label, () => board.sortHand(by), ".small", {
        "aria-label": about,
        title: about,
      });
    const b = (this.buttons = {
      runs: sort(say("Runs"), "runs", say("Sort by runs")),
      sets: sort(say("Sets"), "sets", say("Sort by sets")),
      hint: button(say("Hint"), () => board.hints.more(), ".small"),
      finish: button(say("Finish my move"), () => board.ask("finish"), ".small"),
      best: button(say("Play it for me"), () => board.ask("best"), ".small"),
      draw: button(say("Draw"), () => this.drawOrPass()),
      drawOn: button(say("Draw until I can play"), () => board.ask("draw", { until_playable: true }), ".long"),
      keys: button(say("Keys"), () => this.toggleKeys(), ".small.show-keys", { "aria-expanded": "false" }),
      undo: button(say("Undo"), () => board.undo()),
      restore: button(say("Restore turn"), () => board.restore()),
      end: button(say("End turn"), () => board.ask("end"), ".primary"),
    });
    this.bar = el(
      ".bar",
      {},
      el(
        ".aids",
        {},
        el(".sorts", {}, el("span", {}, say("Sort")), b.runs, b.sets),
        b.hint,
        b.best,
        b.finish,
        b.keys,
      ),
      el(".acts", {}, b.draw, b.drawOn, b.undo, b.restore, b.end),
      this.keyList,
    );
  }

  toggleKeys() {
    const inUse = keys().filter(([key]) => key !== "D");
    refill(this.keyList, 1, () => inUse.map(([key, does]) => el("span", {}, el("kbd", {}, key), ` ${does}`)));
    this.keyList.hidden = !this.keyList.hidden;
    this.buttons.keys.ariaExpanded = String(!this.keyList.hidden);
  }

  /** Where that would throw a finished play away, it asks first, with buttons in another place. */
  drawOrPass() {
    const { board } = this;
    const { stock_size, draws_on } = board.game.view;
    const run = () => board.ask(stock_size ? "draw" : "pass");
    const mayBeLegal = board.putDown.length && !(board.isJudged && board.scene.fault);
    if (!mayBeLegal || (draws_on && stock_size)) return run();
    const text = stock_size ? say("Drawing takes your play back.") : say("Passing takes your play back.");
    const keep = () => {
      board.notice = null;
      board.showMarks();
    };
    const actions = [
      { label: stock_size ? say("Draw anyway") : say("Pass anyway"), run },
      { label: say("Keep it"), run: keep },
    ];
    board.notice = { text, warn: true, actions };
    board.select([]);
  }

  draw() {
    const { board, buttons: b } = this;
    const { scene, isLive: live } = board;
    const focused = board.root.getRootNode().activeElement;
    this.bar.hidden = !board.isPlayable;
    this.status.hidden = scene.mode === "show" && !scene.faults.some(Boolean);
    b.draw.hidden = !scene.view;
    b.keys.hidden = Boolean(scene.view); // a game has them in its menu
    b.drawOn.hidden = !scene.view?.draws_until_playable;
    b.hint.hidden = b.finish.hidden = b.best.hidden = (scene.view ?? scene).hints === false;
    setText(b.draw, scene.view?.stock_size === 0 ? say("Pass") : say("Draw"));
    setText(b.end, scene.submit ?? "");
    b.draw.disabled = b.hint.disabled = b.best.disabled = !live;
    b.drawOn.disabled = !live || !scene.view?.stock_size;
    b.undo.disabled = !live || !board.past.length;
    b.restore.disabled = b.finish.disabled = !live || !board.isDisturbed;
    b.end.disabled = !live || !board.isJudged || Boolean(scene.fault) || Boolean(scene.submitted);
    this.markSpare();
    this.show(this.message());
    // A button that is disabled or gone would take the keyboard's focus out of the board.
    if (focused && (focused.disabled || !focused.isConnected))
      board.root.focus({ preventScroll: true });
  }

  /** A phone leaves out the buttons that this moment has no use for. */
  markSpare() {
    const { board, buttons: b } = this;
    const isUnderWay = board.isLive && board.isDisturbed;
    const spare = new Map([
      [b.end, !isUnderWay],
      [b.restore, b.restore.disabled || board.past.length === 1], // Undo does the same
      [b.finish, b.finish.disabled || !board.scene.fault],
      [b.drawOn, b.drawOn.disabled || isUnderWay],
    ]);
    for (const node of Object.values(b)) node.classList.toggle("spare", spare.get(node) ?? node.disabled);
  }

  show({ text, aside, chip, tone, actions = [] }) {
    const { opening } = this.board.scene;
    chip ??= opening && this.board.isLive ? openingChip(opening) : "";
    aside ??= this.board.game?.aside;
    this.actions = actions;
    this.status.dataset.tone = tone ?? "";
    this.status.classList.toggle("long", text.length > LONG);
    setText(this.chip, chip);
    setSentence(this.text, text);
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
      const actions = notice.offer ? [{ label: say("Show a hint"), run: () => board.hints.more() }] : [];
      return { text: notice.text, tone: notice.warn ? "warn" : "", actions: notice.actions ?? actions };
    }
    if (selection.length) {
      const actions = [{ label: say("Lay down"), run: () => board.move(selection, {}) }];
      if (selection.every((id) => board.putDown.includes(id))) {
        actions.unshift({ label: say("Take back"), run: () => board.move(selection, { hand: true }) });
      }
      const run = board.jokers.find(({ card }) => String(selection) === String(card))?.other_end;
      if (run?.length && board.isLive)
        actions[1] = { label: say("Other end"), run: () => board.turn(run) };
      const text = say("{count} chosen. Tap a place on the table.", { count: selection.length });
      return { text, actions };
    }
    const hint = board.hints.status;
    if (hint) return hint;
    // Between a drop and Python's word on it, the line stays as it is rather than flicker.
    if (!board.isJudged) return this.verdict ?? { text: "" };
    return (this.verdict = this.standing());
  }

  standing() {
    const { scene, isDisturbed, putDown } = this.board;
    const cards = countPieces(putDown.length, scene.noun);
    if (scene.submitted) return { text: say("{cards} played.", { cards }), tone: "good" };
    if (isDisturbed && !scene.fault) {
      const values = { cards, button: scene.submit };
      return { text: say("A legal play of {cards}. Play on, or press {button}.", values), tone: "good" };
    }
    return { text: isDisturbed ? scene.fault : task(scene) };
  }
}

/** An opening that needs no points needs a run. */
function openingChip(opening) {
  if (!opening.needed) return say("A run to open");
  return sayN("{points} / {count} point", "{points} / {count} points", opening.needed, opening);
}

function task({ view, opening, noun }) {
  const tiles = noun === "tile";
  if (!view) {
    if (opening) return say("Open with runs or sets from your hand.");
    return tiles ? say("Put tiles on the table.") : say("Put cards on the table.");
  }
  if (view.stock_size) {
    if (opening) return say("Your turn. Open with runs or sets from your hand, or draw.");
    return tiles ? say("Your turn. Put tiles on the table, or draw.") : say("Your turn. Put cards on the table, or draw.");
  }
  if (opening) return say("Your turn. Open with runs or sets from your hand, or pass.");
  return tiles ? say("Your turn. Put tiles on the table, or pass.") : say("Your turn. Put cards on the table, or pass.");
}
