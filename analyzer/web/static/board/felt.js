// Draws the felt and the hand, moves cards smoothly between them, and says what is at a point.
import { clamp, el, prefersStill, setChildren } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { say, sayIn } from "../common/say.js";
import { MELD_GAP, meldKey, placeMelds, rowsUsed } from "./placement.js";

const ROW_PITCH = 1.7; // in card widths
const SMALLEST = 23;
const FULLEST = 0.8; // of the felt at the start of a turn, so that there is room to work
const MARKS = ["selected", "own", "drawn", "played", "moved", "hinted", "next"];

export class Felt {
  constructor() {
    this.cloth = el(".cloth", {
      "data-empty": say("The table is empty"),
      "data-inviting": say("Drop here to start a run or a set"),
    });
    this.bubble = el(".bubble", { hidden: true, "aria-hidden": "true" });
    this.table = el(".felt", { "data-zone": "table", role: "group", "aria-label": say("Table") });
    this.table.append(this.cloth, this.bubble);
    this.hand = el(".hand", { "data-zone": "hand", role: "group", "aria-label": say("Your hand") });
    for (const zone of [this.table, this.hand])
      zone.style.setProperty("--next", JSON.stringify(sayIn("these cards move", "next")));
    this.nodes = new Map(); // by card id, reused so that a drag or the focus is never lost
    this.gaps = new Map();
    this.meldNodes = new Map();
    this.melds = [];
    this.resize();
  }

  /** Choose the cards' size afresh at the next drawing. */
  resize() {
    this.pitch = null;
    this.rows = 0;
    this.makeRoom();
  }

  /** Shrink the cards if the felt is getting full. Growing them would throw the melds about. */
  makeRoom() {
    this.wantsRoom = true;
  }

  /**
   * Draw { cards, melds, order, marks, faults, live, fills, spareRows }. Cards that are new come
   * flying from the rectangle `from`, and any in `dropped` from where they were let go.
   */
  draw(view, { from, dropped = new Map(), still = false, duration = 200 } = {}) {
    const before = new Map();
    const moving = !still && !prefersStill();
    for (const [id, node] of this.nodes) {
      if (node.dataset.card !== view.cards[id]) this.nodes.delete(id);
      else if (moving && node.isConnected) before.set(id, node.getBoundingClientRect());
    }
    const focused = this.table.getRootNode().activeElement;
    this.drawHand(view);
    this.fit(view);
    this.drawMelds(view);
    this.mark(view);
    const lostFocus = focused?.dataset.card && !focused.matches(":focus");
    if (lostFocus) focused.focus({ preventScroll: true });
    if (moving) this.animate((id) => dropped.get(id) ?? before.get(id) ?? from, duration);
  }

  node(id, cards) {
    if (!this.nodes.has(id)) {
      const node = cardFace(cards[id]);
      Object.assign(node.dataset, { card: cards[id], id });
      this.nodes.set(id, node);
    }
    return this.nodes.get(id);
  }

  drawHand({ cards, melds, order, fills }) {
    const laid = new Set(melds.flatMap((meld) => meld.ids));
    // A card that is down leaves a gap, so that the others stay where the player expects them.
    const gap = (id) => this.gaps.get(id) ?? this.gaps.set(id, el(".gap")).get(id);
    setChildren(
      this.hand,
      order.map((id) => (laid.has(id) ? gap(id) : this.node(id, cards))),
    );
    const width = this.hand.clientWidth - 16;
    const room = innerHeight * (fills && innerHeight > 500 ? 0.19 : 0.15);
    let size = clamp(Math.floor(width / 7.5), 40, fills ? 64 : 50);
    const height = () =>
      Math.ceil(order.length / Math.floor((width + 3) / (size + 3))) * size * 1.5;
    while (size > 29 && height() > room) size--;
    // Slightly smaller cards are worth a whole line.
    const tight = Math.min(size, Math.floor((width + 3) / order.length) - 3);
    setCardWidth(this.hand, tight >= Math.max(size * 0.7, 33) ? tight : size);
  }

  /** Settle the cards' size and the melds' places. */
  fit({ melds, fills, spareRows }) {
    const overflowed = Boolean(this.table.style.minHeight);
    this.table.style.minHeight = "";
    const width = Math.max(this.cloth.clientWidth, 4 * SMALLEST);
    const height = fills ? this.cloth.clientHeight : clamp(innerHeight * 0.45, 280, 420);
    this.height = height;
    const gridOf = (pitch) => ({
      cols: width / pitch,
      rows: Math.max(1, Math.floor(height / (pitch * ROW_PITCH))),
    });
    this.pitch ??= clamp(Math.floor(width / 9), 36, fills ? 62 : 50);
    if (this.wantsRoom) {
      const needed = melds.reduce((sum, meld) => sum + meld.ids.length + MELD_GAP, 8);
      const longest = Math.max(0, ...melds.map((meld) => meld.ids.length)) + MELD_GAP;
      const cramped = ({ cols, rows }) =>
        needed > cols * rows * FULLEST || Math.min(longest, 14) > cols;
      // Sizes go in steps, so that most turns leave the size as it is.
      while (this.pitch > SMALLEST && cramped(gridOf(this.pitch))) this.shrink();
      this.wantsRoom = false;
    }
    // A felt that fills the screen has the rows that fit; any other keeps those it has needed.
    if (fills && !overflowed) this.rows = 0;
    for (;;) {
      this.grid = gridOf(this.pitch);
      this.melds = placeMelds(melds, { ...this.grid, rows: Math.max(this.grid.rows, this.rows) });
      if (!fills || this.pitch <= SMALLEST || rowsUsed(this.melds) <= this.grid.rows) break;
      this.shrink();
    }
    const used = rowsUsed(this.melds);
    this.rows = Math.max(this.rows || used + spareRows, used, 1, fills ? this.grid.rows : 0);
    this.rowPitch = Math.max(this.pitch * ROW_PITCH, fills ? height / this.rows : 0);
    if (!fills || this.rows > this.grid.rows) {
      const padding = this.table.offsetHeight - this.cloth.offsetHeight;
      this.table.style.minHeight = `${this.rows * this.rowPitch + padding}px`;
    }
    setCardWidth(this.table, this.pitch - 2);
  }

  shrink() {
    this.pitch = Math.max(SMALLEST, Math.floor(this.pitch * 0.92));
  }

  drawMelds({ cards }) {
    const old = this.meldNodes;
    this.meldNodes = new Map();
    for (const meld of this.melds) {
      const node = old.get(meldKey(meld.ids)) ?? el(".meld", { role: "group", "data-meld": true });
      this.meldNodes.set(meldKey(meld.ids), node);
      node.classList.toggle("folded", meld.lines > 1);
      node.style.left = `${(meld.x + MELD_GAP / 2) * this.pitch}px`;
      node.style.top = `${this.topOf(meld.row)}px`;
      node.style.maxWidth = `${Math.floor(this.grid.cols - MELD_GAP) * this.pitch}px`;
      setChildren(
        node,
        meld.ids.map((id) => this.node(id, cards)),
      );
    }
    setChildren(this.cloth, [...this.meldNodes.values()]);
  }

  topOf(row) {
    return row * this.rowPitch + (this.rowPitch - this.pitch * 1.4) / 2;
  }

  /** Marks, faults and the keyboard's way in. Nothing moves. */
  mark({ marks, faults, live, explained }) {
    const shown = this.shown();
    const focused = this.table.getRootNode().activeElement;
    const entry = shown.includes(focused)
      ? focused
      : (this.hand.querySelector(".face") ?? shown[0]);
    for (const node of shown) {
      const id = Number(node.dataset.id);
      const own = MARKS.filter((mark) => marks[mark]?.includes(id));
      const look = [live, node === entry, own].join();
      if (node.look === look) continue;
      node.look = look;
      for (const mark of MARKS) node.classList.toggle(mark, own.includes(mark));
      node.role = live ? "button" : "img";
      node.ariaPressed = live ? String(node.classList.contains("selected")) : null;
      node.tabIndex = live && node === entry ? 0 : -1;
    }
    let bad = null;
    for (const [key, node] of this.meldNodes) {
      const fault = faults.get(key) ?? "";
      if (node.title !== fault || !node.ariaLabel) {
        node.classList.toggle("illegal", Boolean(fault));
        node.title = fault;
        node.ariaLabel = fault ? say("Not a run or a set. {why}", { why: fault }) : say("Meld");
      }
      if (fault && (!bad || node.contains(this.nodes.get(explained)))) bad = node;
    }
    // Placing the reason takes a layout, which the frame has to make in any case.
    cancelAnimationFrame(this.explaining);
    if (bad) this.explaining = requestAnimationFrame(() => this.explain(bad));
    else this.explain(null);
  }

  /** The reason beside its meld, if it would hide no card there. The status line has it too. */
  explain(meld) {
    const { bubble, cloth } = this;
    bubble.hidden = !meld;
    if (!meld) return;
    bubble.textContent = meld.title;
    const { offsetWidth: width, offsetHeight: height } = bubble;
    const [left, top, right, bottom] = edgesOf(meld);
    const centred = clamp((left + right - width) / 2, 0, cloth.offsetWidth - width);
    const level = (top + bottom - height) / 2;
    const spots = [
      [centred, bottom + 7],
      [centred, top - height - 7],
      [right + 8, level],
      [left - width - 8, level],
    ];
    const others = [...cloth.children].map(edgesOf);
    const spot = spots.find(
      ([x, y]) =>
        x >= 0 &&
        y >= 0 &&
        x + width <= cloth.offsetWidth &&
        y + height <= cloth.offsetHeight &&
        others.every(([l, t, r, b]) => x > r || x + width < l || y > b || y + height < t),
    );
    bubble.hidden = !spot;
    if (spot)
      bubble.style.inset = `${cloth.offsetTop + spot[1]}px auto auto ${cloth.offsetLeft + spot[0]}px`;
  }

  animate(startOf, duration) {
    const nodes = this.shown();
    for (const node of nodes) node.flight?.cancel();
    const ends = nodes.map((node) => node.getBoundingClientRect());
    nodes.forEach((node, at) => {
      const [start, end] = [startOf(Number(node.dataset.id)), ends[at]];
      if (!start || !end.width) return;
      const [x, y] = [start.left - end.left, start.top - end.top];
      const scale = Math.min(start.width / end.width, 2);
      if (Math.hypot(x, y) < 1 && Math.abs(scale - 1) < 0.02) return;
      const zIndex = Math.hypot(x, y) > 2 * end.width ? 5 : 1;
      const transform = `translate(${x}px, ${y}px) scale(${scale})`;
      node.flight = node.animate(
        [
          { transform, zIndex },
          { transform: "none", zIndex },
        ],
        { duration, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)" },
      );
    });
  }

  shown() {
    return [...this.cloth.querySelectorAll(".face"), ...this.hand.querySelectorAll(".face")];
  }

  meldOf(id) {
    return this.melds.findIndex((meld) => meld.ids.includes(id));
  }

  /** The target at a point, in the form that `afterMove` takes, with its node; or null. */
  targetAt(x, y, count = 1) {
    const distance = (node) => {
      const box = node.getBoundingClientRect();
      return Math.hypot(
        Math.max(box.left - x, x - box.right, 0),
        Math.max(box.top - y, y - box.bottom, 0),
      );
    };
    if (distance(this.hand) < 6) {
      return { hand: true, index: indexAt(this.hand, x, y), node: this.hand };
    }
    if (distance(this.table) > 8) return null;
    const nodes = [...this.meldNodes.values()];
    const distances = nodes.map(distance);
    const meld = distances.indexOf(Math.min(...distances));
    if (distances[meld] < this.pitch * 0.45) {
      return { meld, index: indexAt(nodes[meld], x, y), node: nodes[meld] };
    }
    return this.placeAt(x, y, count);
  }

  placeAt(x, y, count) {
    const box = this.cloth.getBoundingClientRect();
    return {
      row: clamp(Math.floor((y - box.top) / this.rowPitch), 0, this.rows - 1),
      x: (x - box.left) / this.pitch - (count + MELD_GAP) / 2,
      node: this.table,
    };
  }
}

function setCardWidth(zone, width) {
  zone.style.setProperty("--w", `${width}px`);
  zone.classList.toggle("compact", width < 33);
}

function edgesOf({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
  return [offsetLeft, offsetTop, offsetLeft + offsetWidth, offsetTop + offsetHeight];
}

/** How many of a node's children come before a point, in reading order. */
function indexAt(parent, x, y) {
  const origin = parent.getBoundingClientRect();
  const children = [...parent.children];
  const lineTop = Math.max(
    children[0]?.offsetTop ?? 0,
    ...children.map((child) => child.offsetTop).filter((top) => origin.top + top <= y),
  );
  return children.filter(
    ({ offsetTop, offsetLeft, offsetWidth }) =>
      offsetTop < lineTop ||
      (offsetTop === lineTop && origin.left + offsetLeft + offsetWidth / 2 < x),
  ).length;
}
