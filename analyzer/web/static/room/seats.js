// @ts-check
// The players' badges above the table, and their scores.
/** @import { View } from "../common/protocol" */
import { el, refill, setText } from "../common/dom.js";
import { cardBack, countPieces } from "../common/faces.js";
import { say } from "../common/say.js";
import { levelName, nameParts, ownSeat, signed } from "./words.js";

/** @typedef {{ counts: number[], mover: number | null, absent: number[], noun: string }} Now */

const FANNED = 5; // all hands of at least this many look alike, but for their number

/**
 * A drop changes one number, so the badges are not built again for that.
 * @param {HTMLElement} node
 * @param {View} view
 * @param {Now} now
 */
export function drawSeats(node, view, now) {
  const counts = now.counts.map((count) => Math.min(count, FANNED));
  refill(node, [view.seats, view.seat, { ...now, counts }], () => seatBadges(view, now));
  view.seats.forEach(({ name, player }, at) => {
    const [badge, count] = [/** @type {HTMLElement} */ (node.children[at]), now.counts[at]];
    const number = badge.querySelector(".count");
    if (number?.textContent === String(count)) return;
    const cards = countPieces(count, now.noun);
    setText(number, String(count));
    // Korean has words on both sides of the number. Hebrew spells out "one", so that gets none.
    const words = cards.includes(String(count)) ? cards.split(String(count)) : ["", ""];
    for (const [side, noun] of badge.querySelectorAll(".noun").entries())
      setText(noun, words[side]);
    const note = badge.querySelector(".unopened")?.textContent;
    const about = [
      name,
      player !== "human" && say("level {level}", { level: levelName(player) }),
      cards,
      note,
    ];
    badge.title = about.filter(Boolean).join(", ");
  });
}

/**
 * Without their numbers.
 * @param {View} view
 * @param {Now} now
 */
function seatBadges(view, { counts, mover, absent, noun }) {
  return view.seats.map(({ name, stand_in, must_open }, at) => {
    const count = counts[at];
    const others = view.seats.flatMap((seat, other) => (other === at ? [] : [seat.name ?? ""]));
    const away = absent.includes(at) && at !== view.seat;
    const note = stand_in ? say("computer") : away ? say("away") : must_open && say("not opened");
    const backs = Array.from({ length: Math.min(count, FANNED) }, () => cardBack(noun));
    const looks = {
      "to-move": at === mover,
      yours: at === ownSeat(view),
      close: count <= 2,
      away: away || stand_in,
      "must-open": must_open,
    };
    const classes = Object.entries(looks).flatMap(([look, holds]) => (holds ? [`.${look}`] : []));
    return el(
      `.seat${classes.join("")}`,
      { "data-seat": at },
      el(".fan", {}, backs.length ? backs : el(".gap")),
      el(
        ".who",
        {},
        el(
          "b.name",
          {},
          nameParts(name ?? "", others).map((part) => el("span", {}, part)),
        ),
        el(
          "small",
          {},
          el("span.noun"),
          el("span.count"),
          el("span.noun"),
          note && el("span.unopened", {}, note),
        ),
      ),
    );
  });
}

/**
 * Each player's total, with the rounds on a line below, so that ten of them fit a phone.
 * @param {View} view
 */
export function scoreTable({ seats, scores, totals, rounds }) {
  const byRound = (/** @type {number} */ seat) =>
    scores.map((round, at) =>
      el("span", { title: say("Round {round}", { round: at + 1 }) }, signed(round[seat])),
    );
  const head = el("th", { scope: "col" }, rounds > 1 ? say("Total") : say("Score"));
  const rows = seats.map(({ name }, at) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("div", {}, name), rounds > 1 && el(".rounds", {}, byRound(at))),
      el("td.total", {}, signed(totals[at])),
    ),
  );
  return el("table", {}, el("tr", {}, el("td"), head), rows);
}

/**
 * For the first `count` rounds. They open in a new tab, since the game goes on.
 * @param {View} view
 * @param {number} count
 */
export function reviewLinks({ room, rounds }, count) {
  const links = Array.from({ length: rounds > 1 ? count : 0 }, (_, at) => {
    const link = { href: `/review?game=${room}&round=${at + 1}`, target: "_blank" };
    return el("a.button.small", link, say("Review round {round}", { round: at + 1 }));
  });
  return links.length > 0 && el(".reviews", {}, links);
}
