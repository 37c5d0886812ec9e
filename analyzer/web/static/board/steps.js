// @ts-check
// What every step player shows besides the cards. Step 0 is the table before the play.
/** @import { Step } from "../common/protocol" */
import { say } from "../common/say.js";
import { meldKey } from "./placement.js";

/**
 * The pieces that are no meld yet, as the felt takes its faults.
 * @param {Pick<Step, "layout" | "broken">} frame
 */
export function brokenPieces({ layout, broken = [] }) {
  return new Map(broken.map((at) => [meldKey(layout[at]), say("Still to be mended")]));
}

/**
 * `hinted` are the cards just moved, or at the start all that will be played.
 * @param {Step[]} steps
 * @param {number} step
 * @param {number[]} held
 */
export function stepMarks(steps, step, held) {
  const laid = steps.at(-1)?.layout.flat() ?? [];
  return {
    hinted: step ? steps[step - 1].moved : held.filter((id) => laid.includes(id)),
    next: steps[step]?.moved ?? [],
  };
}

/**
 * Empty for a play of one part.
 * @param {Step[]} steps
 * @param {number} step
 */
export function partWords(steps, step) {
  const count = steps.at(-1)?.part ?? 1;
  if (count < 2) return "";
  const part = steps[step - 1]?.part ?? 1;
  const isEnd = step > 0 && step < steps.length && steps[step].part !== part;
  return isEnd
    ? say("Part {part} done: you can stop", { part })
    : say("Part {part} of {count}", { part, count });
}
