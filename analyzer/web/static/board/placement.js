// Where the melds lie on the felt. A meld is { ids, row, x }, with x in card widths.
// Melds stay where they are, and give way only as far as a growing neighbour needs.
import { clamp } from "../common/dom.js";

export const MELD_GAP = 0.5;
const ROOM_TO_GROW = 1;

export const meldKey = (ids) => [...ids].sort((a, b) => a - b).join();

/** Melds for a layout, each where most of its cards were lying. */
export function inheritPlaces(layout, before) {
  return layout.map((ids) => {
    const shared = (meld) => ids.filter((id) => meld.ids.includes(id));
    const source = before.reduce((a, b) => (shared(b).length > shared(a).length ? b : a), {
      ids: [],
    });
    const common = shared(source);
    if (!common.length || common.length < Math.min(ids.length / 2, source.ids.length))
      return { ids };
    return keepingPlace(source, ids, common[0]);
  });
}

/** A meld with other cards, shifted so that the anchor card does not move. */
export function keepingPlace(meld, ids, anchor) {
  const same = meldKey(ids) === meldKey(meld.ids);
  const shift = same ? 0 : meld.ids.indexOf(anchor) - ids.indexOf(anchor);
  return { ids, row: meld.row, x: meld.x + shift, changed: meld.changed || !same };
}

/** The melds in a grid of { cols, rows }. Those that do not fit go in further rows. */
export function placeMelds(melds, grid) {
  const perRow = Math.max(1, Math.floor(grid.cols - MELD_GAP));
  const placed = melds.map((meld) => {
    const lines = Math.ceil(meld.ids.length / perRow);
    return { ...meld, lines, width: lines > 1 ? grid.cols : meld.ids.length + MELD_GAP };
  });
  const rows = [];
  const rowAt = (row) => (rows[row] ??= []);
  const linesOf = (meld, row) => Array.from({ length: meld.lines }, (_, line) => rowAt(row + line));
  const fits = (meld, row) =>
    linesOf(meld, row).every((others) => widthOf(others) + meld.width <= grid.cols + 1e-6);
  const seat = (meld) => linesOf(meld, meld.row).forEach((others) => others.push(meld));
  const slack = clamp(
    (grid.cols * grid.rows - widthOf(placed)) / (placed.length + 4) - 1,
    0,
    ROOM_TO_GROW,
  );

  // The meld that the player is adding to has first claim on its row, and a new one the last.
  const claim = (meld) => (meld.isNew ? 2 : meld.changed ? 0 : 1);
  const unseated = [];
  for (const meld of [...placed].sort((a, b) => claim(a) - claim(b))) {
    if (meld.row != null && meld.row + meld.lines <= grid.rows && fits(meld, meld.row)) seat(meld);
    else unseated.push(meld);
  }
  rows.forEach((row) => spread(row, grid.cols));

  for (const meld of unseated) {
    const inGrid = Array.from({ length: grid.rows - meld.lines + 1 }, (_, row) => row);
    const away = (row) => Math.abs(row - (meld.row ?? 0));
    const roomy = inGrid.filter((row) => fits(meld, row)).sort((a, b) => away(a) - away(b));
    let further = 0;
    while (!fits(meld, further)) further++;
    const gaps = roomy.map((row) => ({ row, x: firstGap(rowAt(row), meld, grid.cols, slack) }));
    const row = roomy[0] ?? further;
    Object.assign(
      meld,
      gaps.find((gap) => gap.x != null) ?? { row, x: rowAt(row).length ? grid.cols : slack },
    );
    seat(meld);
    spread(rowAt(meld.row), grid.cols);
  }
  return placed.map(({ ids, row, x, lines }) => ({ ids, row, x, lines }));
}

const widthOf = (melds) => melds.reduce((sum, meld) => sum + meld.width, 0);
export const rowsUsed = (melds) => Math.max(0, ...melds.map((meld) => meld.row + meld.lines));

function firstGap(row, meld, cols, slack) {
  let from = Math.min(slack, cols - meld.width);
  for (const other of row) {
    if (from + meld.width + slack <= other.x) return from;
    from = other.x + other.width + slack;
  }
  return from + meld.width <= cols ? from : null;
}

const middleOf = (meld) => meld.x + meld.width / 2;

/** Undo any overlap. A meld that has grown to the left moves over, so its neighbour need not. */
function spread(row, cols) {
  row.sort((a, b) => middleOf(a) - middleOf(b));
  let edge = 0;
  for (const meld of row) edge = (meld.x = Math.max(meld.x, edge)) + meld.width;
  edge = cols;
  for (const meld of [...row].reverse()) edge = meld.x = Math.min(meld.x, edge - meld.width);
}
