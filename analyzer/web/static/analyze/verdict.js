// @ts-check
// The one move that the page recommends, and what it calls it.
/** @import { Play, Shown, Solved } from "./types.js" */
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
 * @param {boolean} isForWinning
 * @returns {Verdict | null}
 */
export function verdictOn(shown, result, isForWinning) {
  const { asked, mistake, position, broken_meld } = shown;
  if (!asked) return { title: say("Something to mend"), detail: mistake?.text, isMistake: true };
  if (!asked.hand.length) {
    const detail = asked.notes[0] ?? say("Enter the table and your hand.");
    return { title: say("Analyze a position"), detail };
  }
  const { found, refusal } = result();
  if (refusal?.code === "malformed" && broken_meld) return brokenTable(shown);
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

/** @type {(shown: Shown) => Verdict} */
function brokenTable({ entered, broken_meld }) {
  if (entered?.table.some(({ fault }) => fault))
    return { title: say("Check the table"), detail: broken_meld, isMistake: true };
  return { title: say("Finish the meld"), detail: say("Tap the rest of it.") };
}

/** @type {(shown: Shown, best: Solved, result: (more: object) => Result, warning?: string) => Verdict} */
function most({ asked, deck }, best, result, warning) {
  const isProved = best.status === "optimal";
  const { plays, notes } = (isProved && extras(result).found?.boards) || best.boards;
  const [play] = best.boards.plays;
  const isOther = (/** @type {Play} */ { played }) => String(played) !== String(play.played);
  const rest = {
    notes: warning ? [warning, ...notes] : notes,
    plays: play.steps.length ? [play, ...plays.filter(isOther)] : [],
  };
  if (!best.cards_played) {
    const isPinned = asked?.hand.some(({ pin }) => pin) || asked?.melds.some(({ alone }) => alone);
    const none = isPinned ? say("No play with these pins") : say("No play");
    return { title: isProved ? none : say("No play found in time"), draws: true, ...rest };
  }
  const count = best.cards_played;
  let title =
    deck.noun === "tile"
      ? say("Most tiles: {count}", { count })
      : say("Most cards: {count}", { count });
  if (asked?.objective === "points") title = say("Most points: {count}", { count: best.points });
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
