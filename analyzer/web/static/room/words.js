// @ts-check
// The sentences that are made from a view.
/** @import { LoggedTurn, View } from "../common/protocol" */
import { countOf } from "../common/dom.js";

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));

/** @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * @param {View} view
 * @param {number | null} seat
 */
export const nameOf = (view, seat) => view.seats[seat ?? -1]?.name ?? "Nobody";

/**
 * The seat that "you" means. In pass and play everyone goes by name.
 * @param {View} view
 */
export function ownSeat(view) {
  const people = view.seats.filter(({ player }) => player === "human").length;
  return view.shared || people === 1 ? view.seat : null;
}

/**
 * What follows the player's name in the log. The cards played come after it.
 * @param {LoggedTurn} turn
 * @param {string} noun
 */
export function deeds({ kind, drawn, played, opens }, noun) {
  const done = drawn ? [`drew ${countOf(drawn, noun)}`] : [];
  if (played.length) done.push(opens ? "opened with" : "played");
  else if (kind === "pass") done.push("passed");
  else if (kind !== "draw") done.unshift("ran out of time");
  return done.join(" and ");
}

/**
 * What came of the viewer's last turn, if the clock ended it.
 * @param {View} view
 * @param {string} noun
 */
export function timeoutNotice(view, noun) {
  const turn = view.timed_out && view.log.findLast(({ seat }) => seat === view.seat);
  if (!turn) return null;
  if (turn.played.length) return "Time was up: your play stands.";
  return `Time was up: you ${turn.drawn ? `drew ${countOf(turn.drawn, noun)}` : "passed"}.`;
}

/** @param {View} view of a round that is over */
export function result(view) {
  const { winner = null, match_winner = null, blocked = false } = view.ending ?? {};
  /** @type {(seat: number | null, prize: string) => string} */
  const wins = (seat, prize) => {
    if (seat === null) return `The ${prize} is a draw`;
    return `${seat === ownSeat(view) ? "You win" : `${nameOf(view, seat)} wins`} the ${prize}`;
  };
  const ofMatch = view.status === "over" && view.rounds > 1;
  const details = ofMatch ? [`${wins(winner, "last round")}.`] : [];
  if (blocked) details.push("Nobody could go on, so the lowest hand counts.");
  const victor = ofMatch ? match_winner : winner;
  return {
    headline: wins(victor, ofMatch ? "match" : view.rounds > 1 ? "round" : "game"),
    detail: details.join(" "),
    won: victor !== null && victor === (ownSeat(view) ?? victor),
  };
}
