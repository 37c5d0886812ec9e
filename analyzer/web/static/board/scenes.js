// @ts-check
// Scenes on their way to the board, and how one relates to the next.
/** @import { Replay } from "../common/protocol" */
/** @import { Answer, Meld, Scene } from "./board.js" */
import { meldKey } from "./placement.js";

/** @typedef {{ scene: Scene, replies: Answer[], replay?: Replay | null }} Entry */

const MOST_REPLAYS = 6; // a table that is further behind than one go round jumps ahead

/** @param {Meld[]} melds */
export const layoutOf = (melds) => melds.map((meld) => meld.ids);

/** @param {number[][]} layout */
export const tableKey = (layout) => layout.map(meldKey).sort().join("|");

/** Each scene is whole, so only those that come with a computer's turn are worth waiting for. */
export class Backlog {
  /** @type {Entry[]} */
  entries = [];

  get isEmpty() {
    return !this.entries.length;
  }

  /** @param {Entry} entry */
  add(entry) {
    if (this.entries.length > MOST_REPLAYS) this.skipReplays();
    const needless = this.entries.at(-1)?.replay ? undefined : this.entries.pop();
    // A reply may name cards, so it must not reach the next hand in pass and play.
    const carried = needless && isSameSight(needless.scene, entry.scene) ? needless.replies : [];
    const { turn } = entry.scene;
    const current = carried.filter((reply) => reply.notice || needless?.scene.turn === turn);
    this.entries.push({ ...entry, replies: [...current, ...entry.replies] });
  }

  take() {
    return this.entries.shift();
  }

  skipReplays() {
    for (const entry of this.entries.splice(0)) this.add({ ...entry, replay: null });
  }
}

/**
 * Whether a number means the same card in both.
 * @param {Scene} one
 * @param {Scene} other
 */
export function isSameSight(one, other) {
  const sight = (/** @type {Scene} */ { view, turn }) =>
    view ? `${view.round} ${view.numbered_for}` : turn;
  return sight(one) === sight(other);
}

/**
 * The melds of a scene with other numbers, each where the same cards were lying.
 * @param {Meld[]} melds
 * @param {string[]} cards that their numbers mean
 * @param {Scene} scene
 * @returns {Meld[]}
 */
export function carriedOver(melds, cards, scene) {
  /** @type {(ids: number[], faces: string[]) => string} */
  const key = (ids, faces) =>
    ids
      .map((id) => faces[id])
      .sort()
      .join();
  const left = [...melds];
  return scene.layout.map((ids) => {
    const at = left.findIndex((meld) => key(meld.ids, cards) === key(ids, scene.cards));
    return { ...(at < 0 ? {} : left.splice(at, 1)[0]), ids };
  });
}
