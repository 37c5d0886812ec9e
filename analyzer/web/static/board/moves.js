// A drop, as the browser draws it at once. Python then orders, splits and judges the melds.
import { readCard } from "../common/faces.js";
import { keepingPlace } from "./placement.js";

export const SORTS = {
  runs: (a, b) => a.suit - b.suit || a.rank - b.rank,
  sets: (a, b) => a.rank - b.rank || a.suit - b.suit,
};

export function sortedIds(ids, cards, by) {
  return [...ids].sort((a, b) => SORTS[by](readCard(cards[a]), readCard(cards[b])) || a - b);
}

/** The hand in its saved order. New cards join a sorted hand in place, and any other at the end. */
export function handOrder(saved, held, cards, by) {
  const known = saved.filter((id) => held.includes(id));
  if (sortedIds(known, cards, by).join() === known.join()) return sortedIds(held, cards, by);
  return [...known, ...held.filter((id) => !known.includes(id)).sort((a, b) => a - b)];
}

/** `ids` with `moved` put just before the one that was at `index`. */
export function insertedAt(ids, moved, index) {
  const stays = (id) => !moved.includes(id);
  return [...ids.slice(0, index).filter(stays), ...moved, ...ids.slice(index).filter(stays)];
}

/**
 * The melds after moving cards to a target: { meld, index } for a meld, { row, x } for a place on
 * the felt, {} for anywhere on it, or { hand: true }.
 */
export function afterMove(melds, moved, target, cards) {
  const next = melds.flatMap((meld, at) => {
    const stay = meld.ids.filter((id) => !moved.includes(id));
    const ids = at === target.meld ? likelyOrder(meld.ids, moved, target.index, cards) : stay;
    return ids.length ? [keepingPlace(meld, ids, stay[0])] : [];
  });
  if (target.hand || target.meld != null) return next;
  const ids = likelyOrder([], moved, 0, cards);
  return [...next, { ids, row: target.row, x: target.x, isNew: true }];
}

/** By rank, unless a joker or a turn past the king makes the place of the drop a better guess. */
function likelyOrder(ids, moved, index, cards) {
  const all = insertedAt(ids, moved, index);
  const ranks = all.map((id) => readCard(cards[id]).rank);
  const wide = Math.max(...ranks) - Math.min(...ranks) > ranks.length + 4;
  return wide ? all : sortedIds(all, cards, "sets");
}
