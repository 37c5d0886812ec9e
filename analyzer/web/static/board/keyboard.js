// Playing without a pointer.
import { say, sayIn } from "../common/say.js";

export const keys = () => [
  [sayIn("a key", "Arrows"), say("go from card to card")],
  [sayIn("a key", "Space"), say("choose a card, or let it go")],
  [sayIn("a key", "Enter"), say("put the chosen cards in this meld")],
  ["N", say("start a new meld with them")],
  [sayIn("a key", "Backspace"), say("take them back")],
  [sayIn("a key", "Esc"), say("let them all go, or close a sheet")],
  ["D", say("draw")],
  ["U", say("undo")],
  ["R", say("restore the turn")],
  ["H", say("hint")],
  ["E", say("end the turn")],
];

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BUTTON_KEYS = { d: "draw", u: "undo", r: "restore", h: "hint", e: "end" };

export function onKey(board, event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const undoing = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if (!undoing && (event.ctrlKey || event.metaKey || event.altKey)) return;
  if (handleKey(board, undoing ? "u" : key, event)) event.preventDefault();
}

function handleKey(board, key, event) {
  const { felt, selection } = board;
  if (board.scene.mode === "steps" && DIRECTIONS[key]?.[0]) {
    board.hints.stepBy(DIRECTIONS[key][0]);
    return true;
  }
  if (key === "Escape") {
    board.hurry();
    board.game?.escape();
    board.pointer.cancel();
    board.select([]);
    return false;
  }
  if (!board.isLive) return false;
  if (BUTTON_KEYS[key]) {
    const button = board.controls.buttons[BUTTON_KEYS[key]];
    if (!event.repeat && !button.hidden) button.click();
    return true;
  }
  const node = event.composedPath()[0].closest?.("[data-card]");
  const id = node ? Number(node.dataset.id) : null;
  const chosen = selection.length || !node ? selection : [id];
  if (DIRECTIONS[key]) {
    const first = felt.hand.querySelector(".face") ?? felt.shown()[0];
    (node ? neighbour(felt.shown(), node, DIRECTIONS[key]) : first)?.focus();
    board.showMarks();
  } else if (key === "n" && chosen.length) {
    board.move(chosen, {});
  } else if ((key === "Backspace" || key === "Delete") && chosen.length) {
    board.move(chosen, { hand: true });
  } else if (key === "Enter" && node && selection.length && !selection.includes(id)) {
    const meld = felt.meldOf(id);
    const index = (felt.melds[meld]?.ids ?? board.order).indexOf(id) + 1;
    board.move(selection, meld < 0 ? { hand: true, index } : { meld, index });
  } else if ((key === " " || key === "Enter") && node) {
    board.toggle(id);
  } else {
    return false;
  }
  return true;
}

/** Left and right go in reading order; up and down go to the nearest card of the next line. */
function neighbour(nodes, node, [right, down]) {
  // Offsets, unlike rectangles, are not thrown by a card that is in flight or raised.
  const spots = nodes.map((other) => {
    const origin = other.offsetParent.getBoundingClientRect();
    const x = origin.left + other.offsetLeft + other.offsetWidth / 2;
    return { node: other, x, y: Math.round(origin.top + other.offsetTop) };
  });
  spots.sort((a, b) => a.y - b.y || a.x - b.x);
  const at = spots.findIndex((spot) => spot.node === node);
  if (right) return spots.at((at + right) % spots.length).node;
  const { x, y } = spots[at];
  const cost = (spot) => Math.abs(spot.y - y) * 1000 + Math.abs(spot.x - x);
  return spots.filter((spot) => (spot.y - y) * down > 4).sort((a, b) => cost(a) - cost(b))[0]?.node;
}
