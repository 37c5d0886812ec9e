// Dragging and tapping, by mouse, pen or finger.
import { el } from "../common/dom.js";
import { cardFace } from "../common/faces.js";

const DRAG_AFTER = { mouse: 4, pen: 6, touch: 9 }; // pixels
const DOUBLE_TAP = 350; // milliseconds

export class Pointer {
  constructor(board, signal) {
    this.board = board;
    this.felt = board.felt;
    this.press = null;
    for (const zone of [this.felt.table, this.felt.hand]) {
      zone.addEventListener("pointerdown", (event) => this.down(event));
    }
    addEventListener("pointermove", (event) => this.move(event), { signal });
    addEventListener("pointerup", (event) => this.up(event), { signal });
    addEventListener("pointercancel", (event) => this.isOurs(event) && this.cancel(), { signal });
    addEventListener("blur", () => this.cancel(), { signal });
  }

  isOurs(event) {
    return this.press?.pointer === event.pointerId;
  }

  down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.cancel();
    // The hand may be sorted in anyone's turn.
    const sorting = this.board.game && this.felt.hand.contains(event.target);
    if (!sorting) this.board.hurry();
    if (!this.board.isLive && !sorting) return;
    const node = event.target.closest("[data-card]");
    const id = node ? Number(node.dataset.id) : null;
    this.press = { pointer: event.pointerId, x: event.clientX, y: event.clientY, id };
  }

  move(event) {
    if (!this.isOurs(event)) return;
    const { press } = this;
    const far = Math.hypot(event.clientX - press.x, event.clientY - press.y);
    if (!press.ghost && press.id != null && far > (DRAG_AFTER[event.pointerType] ?? 6)) this.lift();
    if (!press.ghost) return;
    // A finger would hide the cards, so they ride a little above it.
    const raised = event.pointerType === "touch" ? 14 : 0;
    const origin = this.board.root.getBoundingClientRect();
    const x = event.clientX - press.grip.x - origin.left;
    press.ghost.style.translate = `${x}px ${event.clientY - press.grip.y - origin.top - raised}px`;
    this.aim(this.targetOf(event)?.node);
  }

  lift() {
    const { press, board, felt } = this;
    press.ids = board.selection.includes(press.id) ? [...board.selection] : [press.id];
    const box = felt.nodes.get(press.id).getBoundingClientRect();
    const before = press.ids.indexOf(press.id) * (box.width + 2);
    press.grip = { x: press.x - box.left + before, y: press.y - box.top };
    press.ghost = el(
      ".ghost",
      { "aria-hidden": "true" },
      press.ids.map((id) => cardFace(board.scene.cards[id])),
    );
    press.ghost.style.setProperty("--w", `${box.width}px`);
    board.root.append(press.ghost);
    // A card that had the focus would lose it at the drop, and giving it back costs a layout.
    board.root.focus({ preventScroll: true });
    for (const id of press.ids) felt.nodes.get(id).classList.add("lifted");
  }

  targetOf({ clientX: x, clientY: y }) {
    const { ids } = this.press;
    const target = this.felt.targetAt(x, y, ids.length);
    const wholeMeld = this.felt.melds[target?.meld]?.ids.every((id) => ids.includes(id));
    return wholeMeld ? this.felt.placeAt(x, y, ids.length) : target;
  }

  aim(node) {
    this.aimed?.classList.remove("aimed");
    this.aimed = node;
    node?.classList.add("aimed");
  }

  up(event) {
    if (!this.isOurs(event)) return;
    const { press, board } = this;
    if (press.ghost) {
      const target = this.targetOf(event);
      const boxes = [...press.ghost.children].map((face) => face.getBoundingClientRect());
      this.release();
      board.move(press.ids, target, new Map(press.ids.map((id, at) => [id, boxes[at]])));
    } else {
      this.release();
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < 12)
        this.tap(press.id, event);
    }
    if (!board.backlog.isEmpty) board.catchUp();
  }

  /** A tap chooses a card, or says where the chosen ones go. */
  tap(id, event) {
    const { board, felt } = this;
    const chosen = board.selection;
    const meld = felt.melds[felt.meldOf(id)];
    const again = this.lastTap?.id === id && event.timeStamp - this.lastTap.time < DOUBLE_TAP;
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    const elsewhere = meld && chosen.length && !chosen.some((other) => meld.ids.includes(other));
    this.lastTap = null;
    if (id == null || (elsewhere && !adding)) {
      if (!chosen.length) return;
      const target = felt.targetAt(event.clientX, event.clientY, chosen.length);
      const allInHand = chosen.every((other) => felt.meldOf(other) < 0);
      if (target?.hand && allInHand) board.select([]);
      else board.move(chosen, target);
    } else if (again && meld) {
      board.select([...chosen.filter((other) => !meld.ids.includes(other)), ...meld.ids]);
    } else {
      this.lastTap = { id, time: event.timeStamp };
      board.toggle(id);
    }
  }

  release() {
    this.press?.ghost?.remove();
    for (const id of this.press?.ids ?? []) this.felt.nodes.get(id)?.classList.remove("lifted");
    this.aim(null);
    this.press = null;
  }

  cancel() {
    if (!this.press) return;
    this.release();
    this.board.catchUp();
  }
}
