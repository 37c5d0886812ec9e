// @ts-check
// The sentences that are made from a view.
/** @import { LoggedTurn, View } from "../common/protocol" */
import { countPieces } from "../common/faces.js";
import { say } from "../common/say.js";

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
export const nameOf = (view, seat) => view.seats[seat ?? -1]?.name ?? say("Nobody");

/** @param {string} level */
export function levelName(level) {
  /** @type {Record<string, string>} */
  const names = {
    beginner: say("beginner"),
    easy: say("easy"),
    casual: say("casual"),
    strong: say("strong"),
    hard: say("hard"),
    expert: say("expert"),
  };
  return names[level] ?? level;
}

/**
 * A name in three parts. The middle one tells it from the name that begins most like it, so a
 * narrow badge keeps that and shortens the others.
 * @param {string} name
 * @param {string[]} others
 */
export function nameParts(name, others) {
  const letters = [...name];
  const shared = others.map((other) => {
    const differs = letters.findIndex((letter, at) => letter !== [...other][at]);
    return differs < 0 ? letters.length : differs;
  });
  const alike = Math.max(0, ...shared);
  const from = alike < 2 ? 0 : Math.min(alike, letters.length - 1);
  const parts = [letters.slice(0, from), letters.slice(from, from + 2), letters.slice(from + 2)];
  return from ? parts.map((part) => part.join("")) : ["", "", name];
}

/**
 * The seat that "you" means. In pass and play everyone goes by name.
 * @param {View} view
 */
export function ownSeat(view) {
  const people = view.seats.filter(({ player }) => player === "human").length;
  return view.shared || people === 1 ? view.seat : null;
}

/**
 * A line of the log. The cards played come after it.
 * @param {LoggedTurn} turn
 * @param {string} name
 * @param {string} noun
 */
export function logLine({ kind, drawn, played, opens }, name, noun) {
  const values = { name, cards: countPieces(drawn, noun) };
  if (played.length && opens) {
    return drawn
      ? say("{name} drew {cards} and opened with", values)
      : say("{name} opened with", values);
  }
  if (played.length) {
    return drawn ? say("{name} drew {cards} and played", values) : say("{name} played", values);
  }
  if (kind === "pass") {
    return drawn ? say("{name} drew {cards} and passed", values) : say("{name} passed", values);
  }
  if (kind === "draw") return say("{name} drew {cards}", values);
  return drawn
    ? say("{name} ran out of time and drew {cards}", values)
    : say("{name} ran out of time", values);
}

/**
 * What came of the viewer's last turn, if the clock ended it.
 * @param {View} view
 * @param {string} noun
 */
export function timeoutNotice(view, noun) {
  const turn = view.timed_out && view.log.findLast(({ seat }) => seat === view.seat);
  if (!turn) return null;
  if (turn.played.length) return say("Time was up: your play stands.");
  if (!turn.drawn) return say("Time was up: you passed.");
  return say("Time was up: you drew {cards}.", { cards: countPieces(turn.drawn, noun) });
}

/** @param {View} view of a round that is over */
export function result(view) {
  const { winner = null, match_winner = null, blocked = false } = view.ending ?? {};
  /** @type {(seat: number | null, ...ways: string[]) => string} */
  const by = (seat, draw, you, other) =>
    seat === null ? draw : seat === ownSeat(view) ? you : other;
  const name = nameOf(view, winner);
  const ofMatch = view.status === "over" && view.rounds > 1;
  const details = blocked ? [say("Nobody could go on, so the lowest hand counts.")] : [];
  let headline;
  if (ofMatch) {
    const other = say("{name} wins the match", { name: nameOf(view, match_winner) });
    headline = by(match_winner, say("The match is a draw"), say("You win the match"), other);
    const last = say("{name} wins the last round.", { name });
    details.unshift(
      by(winner, say("The last round is a draw."), say("You win the last round."), last),
    );
  } else if (view.rounds > 1) {
    const other = say("{name} wins the round", { name });
    headline = by(winner, say("The round is a draw"), say("You win the round"), other);
  } else {
    const other = say("{name} wins the game", { name });
    headline = by(winner, say("The game is a draw"), say("You win the game"), other);
  }
  const victor = ofMatch ? match_winner : winner;
  const won = victor !== null && victor === (ownSeat(view) ?? victor);
  return { headline, detail: details.join(" "), won };
}
