// @ts-check
// The one move that the page recommends, and what it calls it.
/** @import { Play, Repaired, Shown, Solved } from "./types.js" */
/** @import { Result } from "./solving.js" */
import { language, say, sayN } from "../common/say.js";

/**
 * @typedef {object} Verdict
 * @property {string} title
 * @property {string} [detail]
 * @property {string[]} [notes]
 * @property {Play[]} [plays] the first is the move
 * @property {boolean} [isMistake]
 * @property {boolean} [mayRetry]
 * @property {boolean} [draws] the move is to draw
 */

/**
 * Null while the answer is on its way.
 * @param {Shown} shown
 * @param {(more?: object) => Result} result
 * @param {() => Result<Repaired>} repair
 * @param {boolean} isForWinning
 * @returns {Verdict | null}
 */
export function verdictOn(shown, result, repair, isForWinning) {
  const { asked, mistake, position, broken_meld } = shown;
  if (!asked) return { title: say("Something to mend"), detail: mistake?.text, isMistake: true };
  if (!asked.hand.length && hasFault(shown)) return mended(shown, repair());
  if (!asked.hand.length) {
    const detail = asked.notes[0] ?? say("Enter the table and your hand.");
    return { title: say("Analyze a position"), detail };
  }
  const { found, refusal } = result();
  if (refusal?.code === "malformed" && broken_meld) return mended(shown, repair());
  if (refusal) return refused(refusal);
  if (!found) return null;
  const others = position.others?.trim();
  const advised = others && found.status === "optimal" ? result({ others }) : null;
  if (!isForWinning) return most(shown, found, result, advised?.found?.advice?.warning);
  if (found.status !== "optimal") return most(shown, found, result);
  if (!advised) {
    const detail = say("Enter the sizes of the other hands below.");
    return { title: say("To win: what do the others hold?"), detail };
  }
  if (advised.refusal) return refused(advised.refusal);
  return advised.found ? toWin(shown, advised.found) : null;
}

/** @type {(refusal: import("../common/http.js").Refusal) => Verdict} */
function refused({ code, message }) {
  const mayRetry = code !== "malformed";
  const title = mayRetry ? say("No answer this time") : say("Something to mend");
  return { title, detail: message, isMistake: true, mayRetry };
}

/** @type {(shown: Shown) => boolean} a meld that is still being tapped has none */
const hasFault = ({ entered }) => Boolean(entered?.table.some(({ fault }) => fault));

/** @type {(shown: Shown) => boolean} */
const isPinned = ({ asked }) =>
  Boolean(asked?.hand.some(({ pin }) => pin) || asked?.melds.some(({ alone }) => alone));

/** @type {(shown: Shown, count: number) => string} */
const mostPieces = ({ deck }, count) =>
  deck.noun === "tile"
    ? say("Most tiles: {count}", { count })
    : say("Most cards: {count}", { count });

/** @type {(shown: Shown, repair: Result<Repaired>) => Verdict | null} */
function mended(shown, { found, refusal }) {
  if (!found) return refusal ? refused(refusal) : null;
  const { text, added, removed, board } = found;
  const pins = isPinned(shown)
    ? [say("Your conditions do not count until the table is legal.")]
    : [];
  const rest = { notes: [text, ...pins], plays: [board] };
  if (!removed.length && !added.length)
    return { title: say("Put the table right"), detail: shown.broken_meld, ...rest };
  if (!removed.length) {
    const detail = board.left.length
      ? say("Your hand mends the table")
      : say("Your hand mends the table, and you go out");
    return { title: mostPieces(shown, added.length), detail, ...rest };
  }
  if (!hasFault(shown))
    return { title: say("Finish the meld"), detail: say("Tap the rest of it.") };
  return { title: say("Check the table"), detail: shown.broken_meld, isMistake: true, ...rest };
}

/** @type {(play: Play, result: (more: object) => Result) => Play[]} none if this is the simplest */
function simplerThan(play, result) {
  const [simplest] = (play.moved && result({ simplest: true }).found?.boards.plays) || [];
  return simplest?.moved < play.moved ? [{ ...simplest, is_simplest: true }] : [];
}

/** @type {(shown: Shown, best: Solved, result: (more: object) => Result, warning?: string) => Verdict} */
function most(shown, best, result, warning) {
  const isProved = best.status === "optimal";
  const { plays, notes } = (isProved && extras(result).found?.boards) || best.boards;
  const [play] = best.boards.plays;
  const first = [play, ...(isProved ? simplerThan(play, result) : [])];
  const isOther = (/** @type {Play} */ other) =>
    first.every(({ played }) => String(played) !== String(other.played));
  const rest = {
    notes: warning ? [warning, ...notes] : notes,
    plays: play.steps.length ? [...first, ...plays.filter(isOther)] : [],
  };
  if (!best.cards_played) {
    const none = isPinned(shown) ? say("No play with your conditions") : say("No play");
    return { title: isProved ? none : say("No play found in time"), draws: true, ...rest };
  }
  let title = mostPieces(shown, best.cards_played);
  if (shown.asked?.objective === "points")
    title = say("Most points: {count}", { count: best.points });
  const { size } = play;
  return {
    title: isProved ? title : say("{title}, so far", { title }),
    detail: best.goes_out ? say("{size}, and you go out", { size }) : size,
    ...rest,
  };
}

/** @type {(result: (more: object) => Result) => Result} */
export const extras = (result) => result({ alternatives: 5, outs: true });

/** @type {(shown: Shown, solved: Solved) => Verdict} */
function toWin({ deck }, { advice, boards }) {
  const count = boards.advice?.played.length ?? 0;
  const play =
    deck.noun === "tile"
      ? sayN("To win: play {count} tile", "To win: play {count} tiles", count)
      : sayN("To win: play {count} card", "To win: play {count} cards", count);
  const none = advice?.kind === "pass" ? say("To win: pass") : say("To win: draw");
  const percent = new Intl.NumberFormat(language().replace("_", "-"), { style: "percent" });
  return {
    title: count ? play : none,
    detail: say("Win chance: {chance}", { chance: percent.format(advice?.win_chance ?? 0) }),
    notes: [advice?.reason ?? "", ...boards.notes],
    plays: boards.advice?.steps.length ? [boards.advice] : [],
    draws: advice?.kind === "draw",
  };
}
