// @ts-check
// The players' badges above the table, and their scores.
/** @import { View } from "./protocol" */
import { countOf, el } from "./dom.js";
import { cardBack } from "./faces.js";
import { ownSeat, signed } from "./words.js";

/**
 * @param {View} view
 * @param {{ counts: number[], mover: number | null, absent: number[], noun: string }} now
 */
export function seatBadges(view, { counts, mover, absent, noun }) {
  return view.seats.map(({ name, player, stand_in, must_open }, at) => {
    const count = counts[at];
    const away = absent.includes(at) && at !== view.seat;
    const note = stand_in ? "computer" : away ? "away" : must_open && "not opened";
    const backs = Array.from({ length: Math.min(count, 5) }, () => cardBack(noun));
    const looks = {
      "to-move": at === mover,
      yours: at === ownSeat(view),
      close: count <= 2,
      away: away || stand_in,
      "must-open": must_open,
    };
    const classes = Object.entries(looks).flatMap(([look, holds]) => (holds ? [`.${look}`] : []));
    const about = [name, player !== "human" && `level ${player}`, countOf(count, noun), note];
    return el(
      `.seat${classes.join("")}`,
      { "data-seat": at, title: about.filter(Boolean).join(", ") },
      el(".fan", {}, backs.length ? backs : el(".gap")),
      el(
        ".who",
        {},
        el("b", {}, name),
        el(
          "small",
          {},
          String(count),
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
