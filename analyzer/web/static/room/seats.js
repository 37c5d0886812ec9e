// @ts-check
// The players' badges above the table, and their scores.
/** @import { View } from "../common/protocol" */
import { countOf, el, refill, setText } from "../common/dom.js";
import { cardBack } from "../common/faces.js";
import { ownSeat, signed } from "./words.js";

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
    setText(number, String(count));
    const note = badge.querySelector(".unopened")?.textContent;
    const about = [name, player !== "human" && `level ${player}`, countOf(count, now.noun), note];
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
    const away = absent.includes(at) && at !== view.seat;
    const note = stand_in ? "computer" : away ? "away" : must_open && "not opened";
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
        el("b", {}, name),
        el(
          "small",
          {},
          el("span.count"),
          el("span.noun", {}, ` ${noun}${count === 1 ? "" : "s"}`),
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
    scores.map((round, at) => el("span", { title: `Round ${at + 1}` }, signed(round[seat])));
  const head = el("th", { scope: "col" }, rounds > 1 ? "Total" : "Score");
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
