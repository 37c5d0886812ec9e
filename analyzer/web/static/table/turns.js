// @ts-check
// The turn timer's state. It goes by the time of day, which runs on while a phone sleeps.

/**
 * @typedef {object} Turn
 * @property {number} number of turns that have been passed
 * @property {number} left milliseconds, at the moment `since`
 * @property {number | null} since null while it is paused
 */

export const WARNING = 10_000; // milliseconds before the end

/** @type {(turn: Turn, now: number) => number} */
export const leftOf = ({ left, since }, now) =>
  Math.max(0, since === null ? left : left - Math.max(0, now - since));

/** @type {(turn: Turn | null, seconds: number, now: number) => Turn} */
export const nextTurn = (turn, seconds, now) => ({
  number: turn ? turn.number + 1 : 0,
  left: seconds * 1000,
  since: now,
});

/** @type {(turn: Turn, now: number) => Turn} */
export const pausedOrResumed = (turn, now) => ({
  ...turn,
  left: leftOf(turn, now),
  since: turn.since === null ? now : null,
});

/** @type {(before: number, left: number) => string | null} the sound that has become due */
export function soundBetween(before, left) {
  if (before > 0 && left <= 0) return "time_up";
  return before > WARNING && left <= WARNING ? "warning" : null;
}
