// @ts-check
// What is laid over the table: picking tiles to start, the cover, the result, and the help.
/** @import { GameSide } from "./game.js" */

import { keys } from "../board/keyboard.js";
import { button, el, prefersStill, setText } from "../common/dom.js";
import { cardBack, cardFace } from "../common/faces.js";
import { say, sayN } from "../common/say.js";
import { playSound } from "../common/sound.js";
import { invitation, linkCard, reachNote } from "./invite.js";
import { downloadRecord, goTo, messageOf, request } from "./requests.js";
import { reviewLinks, scoreTable } from "./seats.js";
import { slideShow } from "./slides.js";
import { logLine, nameOf, result } from "./words.js";

const TILES_TO_PICK_FROM = 12;

/**
 * @param {string} label
 * @param {object} attributes
 * @param {unknown[]} children
 * @returns {HTMLElement}
 */
function sheet(label, attributes, ...children) {
  return el("section.sheet", { role: "dialog", "aria-label": label, ...attributes }, ...children);
}

/**
 * One that the player has asked for, and closes again.
 * @param {GameSide} side
 * @param {string} label
 * @param {unknown[]} children
 */
function aside(side, label, ...children) {
  const back = button(say("Back to the game"), () => side.closeSheet());
  return sheet(label, { "data-closes": true }, ...children, el(".choices", {}, back));
}

/** @param {GameSide} side */
export function pickSheet(side) {
  const { view } = side;
  const words = el("p", { role: "status" }, say("Pick a tile. The highest number starts."));
  const spots = Array.from({ length: TILES_TO_PICK_FROM }, (_, at) =>
    button([cardBack("tile"), el("small")], () => pick(at), ".pick", {
      "aria-label": say("Face-down tile {number}", { number: at + 1 }),
    }),
  );
  /** @type {(spot: HTMLElement, seat: number) => void} */
  const turnOver = (spot, seat) => {
    const face = cardFace(view.picks[seat]);
    face.classList.toggle("hinted", seat === view.first);
    spot.removeAttribute("aria-label");
    spot.replaceChildren(face, el("small", {}, nameOf(view, seat)));
    spot.classList.add("picked");
    if (!prefersStill()) face.animate({ transform: ["rotateY(90deg)", "none"] }, 300);
  };
  const pick = (/** @type {number} */ chosen) => {
    const seats = view.seats.length;
    for (const spot of spots) spot.disabled = true;
    for (let step = 0; step < seats; step++) {
      turnOver(spots[(chosen + step * 5) % spots.length], ((view.seat ?? 0) + step) % seats);
    }
    playSound("drop");
    setText(
      words,
      view.first === view.seat
        ? say("You start.")
        : say("{name} starts.", { name: nameOf(view, view.first) }),
    );
    setTimeout(() => side.board.root.isConnected && side.picked(view.round), 1600);
  };
  if (view.shared) pick(0); // the others, and the clock, do not wait
  return sheet(
    say("Who starts?"),
    {},
    el("h2", {}, say("Who starts?")),
    words,
    el(".picks", {}, spots),
  );
}

/** @param {GameSide} side */
export function coverSheet({ view, board }) {
  const name = nameOf(view, view.turn);
  const last = view.log.at(-1);
  const before = last && `${logLine(last, nameOf(view, last.seat), board.scene.noun)} `;
  return sheet(
    say("Pass the device to {name}", { name }),
    {},
    el("h2", {}, say("Pass the device to {name}", { name })),
    last && el("p.log.compact", {}, before, el("bdi", {}, last.played.map(cardFace))),
    button(say("I am {name}: show my hand", { name }), () => board.ask("uncover"), ".primary"),
  );
}

/** @param {GameSide} side */
export function endSheet(side) {
  const { view } = side;
  const { hands = [], values = [] } = view.ending ?? {};
  const { headline, detail, won } = result(view);
  const left = hands.map((hand, at) => {
    const points = hand.length
      ? sayN("{count} point left", "{count} points left", values[at])
      : say("went out");
    const title = el("span", {}, el("b", {}, nameOf(view, at)), ` · ${points}`);
    return el("li", {}, title, el(".left", {}, hand.map(cardFace)));
  });
  const final = view.status === "over";
  // With others at the table, it must stay open for the next deal.
  const review = {
    href: `/review?game=${view.room}&round=${view.round}`,
    target: view.shared && "_blank",
  };
  return sheet(
    headline,
    { "data-game-over": final ? "match" : "round", "data-won": won },
    el("h2", {}, headline),
    detail ? el("p", {}, detail) : null,
    el(".choices", {}, onward(side), el("a.button", review, say("Review"))),
    el(".scores", {}, scoreTable(view), reviewLinks(view, view.round - 1)),
    el("ul.hands", {}, left),
    el(
      ".choices",
      {},
      button(say("See the table"), () => side.cover(null), ".small"),
      final &&
        view.seat !== null &&
        button(say("Export record"), () => exportRecord(side), ".small"),
      button(say("New game"), () => goTo(), ".small"),
    ),
  );
}

/** @param {GameSide} side */
function onward({ view, board, room }) {
  const { rematch } = view;
  if (rematch) return button(say("Go to the rematch"), () => goTo(rematch), ".primary");
  if (view.status === "over") {
    const ask = () => {
      room.wantsRematch = true;
      board.ask("rematch");
    };
    return view.seat !== null && button(say("Rematch"), ask, ".primary");
  }
  if (view.shared && !room.hosts) {
    return el("p.note", {}, say("{name} deals the next round.", { name: nameOf(view, view.host) }));
  }
  return button(say("Next round"), () => board.ask("next_round"), ".primary");
}

/** @param {GameSide} side */
export async function exportRecord(side) {
  const { view, board } = side;
  const alone = view.seats.filter(({ player }) => player === "human").length === 1;
  let text = "";
  if (view.status === "playing" && !alone) text = say("Exported, without the round under way.");
  else if (board.isDisturbed) text = say("Exported, without your half-made turn. That stays here.");
  try {
    await downloadRecord(view.room);
  } catch (error) {
    text = messageOf(error);
  }
  if (text) side.cover(aside(side, say("Export record"), el("p", {}, text)));
}

/** @param {GameSide} side */
export function tutorialSheet(side) {
  const { title, slides, lesson } = side.room.facts;
  const learn = say("Learn {game} in a few moves", { game: title });
  const link = el("a.button", { href: lesson, target: "_blank" }, learn);
  return aside(side, say("How to play"), slideShow(title, slides), link);
}

/** @param {GameSide} side */
export function keySheet(side) {
  const rows = keys().map(([key, does]) =>
    el("tr", {}, el("th", {}, el("kbd", {}, key)), el("td", {}, does)),
  );
  return aside(side, say("Keys"), el("h2", {}, say("Keys")), el("table.keys", {}, rows));
}

/** @param {GameSide} side */
export function watchSheet(side) {
  const about = el("p", {}, say("Whoever has this can watch, and sees no hand."));
  return aside(
    side,
    say("Invite"),
    el("h2", {}, say("Invite")),
    about,
    invitation(side.room.facts),
  );
}

/** @param {GameSide} side */
export function moveSheet(side) {
  const words = el(
    "p",
    {},
    say("Open this on the other device. Keep it secret: it gives your hand."),
  );
  request(side.view.room, "link", {}).then(
    (answer) => words.after(linkCard(say("Private link"), JSON.parse(answer))),
    (error) => setText(words, messageOf(error)),
  );
  return aside(
    side,
    say("Change device"),
    el("h2", {}, say("Change device")),
    words,
    reachNote(side.room.facts),
  );
}
