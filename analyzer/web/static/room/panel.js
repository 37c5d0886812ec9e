// @ts-check
// The score, the move log and the menu: beside the table, or over it on a narrow screen.
/** @import { Board, Meld } from "../board/board.js" */
/** @import { GameSide } from "./game.js" */

import { SORTS } from "../board/moves.js";
import { button, el, refill, setText } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { say, sayN } from "../common/say.js";
import { isMuted, setMuted } from "../common/sound.js";
import { goTo } from "./requests.js";
import { reviewLinks, scoreTable } from "./seats.js";
import { exportRecord, keySheet, moveSheet, tutorialSheet, watchSheet } from "./sheets.js";
import { logLine, nameOf } from "./words.js";

const NAME = "\0"; // holds the place of a name that is set in bold

export class Panel {
  title = el("h2");
  scores = el(".scores");
  people = el(".people");
  log = el("ol.log.compact", { "aria-label": say("Moves"), tabindex: 0 });
  analyze = el("a.button.small", { target: "_blank" }, say("Analyze"));

  /** @param {GameSide} side */
  constructor(side) {
    this.side = side;
    const { board } = side;
    /** @type {(label: string, run: () => void) => HTMLElement} */
    const item = (label, run) => {
      const choose = () => {
        this.toggle(false);
        run();
      };
      return button(label, choose, ".small");
    };
    this.sound = button("", () => this.toggleSound(), ".small");
    this.invite = item(say("Invite"), () => side.cover(watchSheet(side)));
    this.forPlayers = [
      item(say("Change device"), () => side.cover(moveSheet(side))),
      item(say("Export record"), () => exportRecord(side)),
    ];
    const close = button(say("Close"), () => this.toggle(false), ".small.opener");
    this.node = el(
      "aside.panel",
      {},
      el("header", {}, this.title, close),
      this.scores,
      this.people,
      this.log,
      el(
        ".menu",
        {},
        item(say("How to play"), () => side.cover(tutorialSheet(side))),
        item(say("Keys"), () => side.cover(keySheet(side))),
        item(say("Tidy the table"), () => board.draw(tidiedMelds(board), { duration: 450 })),
        this.sound,
        this.analyze,
        this.invite,
        this.forPlayers,
        item(say("New game"), () => goTo()),
      ),
    );
  }

  /** @param {boolean} [open] */
  toggle(open) {
    this.node.classList.toggle("open", open);
  }

  toggleSound() {
    setMuted(!isMuted());
    this.draw();
  }

  draw() {
    const { view, room, board } = this.side;
    const round = view.match_points
      ? say("round {round}, first to {points}", { round: view.round, points: view.match_points })
      : view.rounds > 1 &&
        say("round {round} of {rounds}", { round: view.round, rounds: view.rounds });
    setText(this.title, [room.facts.title, round].filter(Boolean).join(" · "));
    setText(this.sound, isMuted() ? say("Sound: off") : say("Sound: on"));
    const analyze = `/analyze?${view.position}`;
    if (this.analyze.getAttribute("href") !== analyze) this.analyze.href = analyze;
    this.analyze.hidden = !view.position;
    this.invite.hidden = !view.shared;
    for (const node of this.forPlayers) node.hidden = view.seat === null;
    refill(this.scores, view.scores, () => [
      scoreTable(view),
      reviewLinks(view, view.scores.length),
    ]);
    const replaceable = view.seats.flatMap((_, at) => (this.side.mayHandOver(at) ? [at] : []));
    const { watchers } = room.presence;
    refill(
      this.people,
      [view.host, replaceable, watchers],
      () => view.shared && this.company(replaceable),
    );
    // The latest comes first, so that it is in sight without scrolling.
    refill(this.log, view.log, () => {
      const lines = view.log.map((turn) => {
        const name = nameOf(view, turn.seat);
        const [before, after] = logLine(turn, NAME, board.scene.noun).split(NAME);
        return el(
          "li",
          {},
          before,
          el("b", {}, name),
          `${after ?? ""} `,
          el("bdi", {}, turn.played.map(cardFace)),
        );
      });
      return lines.length ? lines.reverse() : el("li.none", {}, say("No moves yet."));
    });
  }

  /** @param {number[]} replaceable */
  company(replaceable) {
    const { view, room } = this.side;
    const { watchers } = room.presence;
    const watching = watchers ? ` · ${sayN("{count} watcher", "{count} watchers", watchers)}` : "";
    const handOver = (/** @type {number} */ seat) => {
      const run = () => room.send({ kind: "hand_over", seat });
      return button(
        say("Let a computer play for {name}", { name: nameOf(view, seat) }),
        run,
        ".small",
      );
    };
    const host = el("p.note", {}, say("Host: {name}", { name: nameOf(view, view.host) }), watching);
    return [host, ...replaceable.map(handOver)];
  }
}

/**
 * Without places, so that they are laid out anew: sets by rank, then runs by suit.
 * @param {Board} board
 */
function tidiedMelds({ melds, scene }) {
  const weight = (/** @type {Meld} */ { ids }) => {
    const [first, ...others] = ids.map((id) => readCard(scene.cards[id])).sort(SORTS.sets);
    return others.some((card) => card.rank === first.rank)
      ? first.rank
      : (first.suit + 1) * 100 + first.rank;
  };
  return [...melds].sort((a, b) => weight(a) - weight(b)).map(({ ids }) => ({ ids }));
}
