// @ts-check
// A computer player's turn, shown step by step.
/** @import { Replay, Step } from "../common/protocol" */
/** @import { GameSide } from "./game.js" */
import { clamp, prefersStill } from "../common/dom.js";
import { cardBack, countPieces } from "../common/faces.js";
import { say } from "../common/say.js";
import { playSound } from "../common/sound.js";
import { nameOf } from "./words.js";

export class Showing {
  text = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;

  /**
   * @param {GameSide} side whose view is the one after the turn
   * @param {Replay} turn
   * @param {() => void} onFinish
   */
  constructor(side, turn, onFinish) {
    const { view, board } = side;
    this.side = side;
    this.seat = turn.seat;
    this.onFinish = onFinish;
    this.cards = view.hand_sizes[turn.seat] - turn.drawn + turn.played;
    this.stock = view.stock_size + turn.drawn;
    this.name = nameOf(view, turn.seat);
    /** Each returns how long it needs to be seen. */
    this.acts = turn.steps.map((step) => () => this.step(step, turn.steps.length));
    if (turn.drawn) this.acts.unshift(() => this.drawCards(turn.drawn));
    if (!this.acts.length) this.acts.push(() => this.pass());
    const stepping = turn.steps.flatMap((step) => step.moved);
    const moved = board.scene.marks.moved.filter((id) => !stepping.includes(id));
    this.marks = { moved, hinted: /** @type {number[]} */ ([]) };
  }

  advance() {
    const act = this.acts.shift();
    if (!act) return this.finish();
    this.timer = setTimeout(() => this.advance(), act());
    this.side.board.drawControls();
  }

  finish() {
    clearTimeout(this.timer);
    this.onFinish();
  }

  pass() {
    this.text = say("{name} passes.", { name: this.name });
    return 700;
  }

  /** @param {number} count */
  drawCards(count) {
    const { noun } = this.side.board.scene;
    const { name } = this;
    const one =
      noun === "tile"
        ? say("{name} draws a tile.", { name })
        : say("{name} draws a card.", { name });
    this.text =
      count === 1 ? one : say("{name} draws {cards}.", { name, cards: countPieces(count, noun) });
    this.cards += count;
    this.stock -= count;
    playSound("draw");
    const shown = Math.min(count, 8);
    for (let at = 0; at < shown && !prefersStill(); at++) this.fly(cardBack(noun), at * 90);
    return 510 + shown * 90;
  }

  /**
   * @param {HTMLElement} back
   * @param {number} delay
   */
  fly(back, delay) {
    const { side } = this;
    const origin = side.board.root.getBoundingClientRect();
    const path = [side.stockBox(), side.seatBox(this.seat)].map((box = origin) => ({
      translate: `${box.left - origin.left}px ${box.top - origin.top}px`,
    }));
    back.classList.add("flying");
    side.board.root.append(back);
    const flight = back.animate(path, {
      duration: 420,
      delay,
      easing: "ease-in-out",
      fill: "both",
    });
    flight.onfinish = () => back.remove();
  }

  /**
   * @param {Step} step
   * @param {number} steps
   */
  step({ text, moved, layout }, steps) {
    const { board } = this.side;
    this.text = say("{name} {step}.", { name: this.name, step: text });
    this.cards -= moved.filter((id) => board.felt.meldOf(id) < 0).length;
    this.marks.hinted = moved;
    board.show(layout, { from: this.side.seatBox(this.seat), duration: 520 });
    playSound("drop");
    return clamp(5000 / steps, 700, 1100);
  }
}
