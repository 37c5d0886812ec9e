// @ts-check
// The board outside a game. Its requests go through Streamlit; see board/mailbox.py.
/** @import { Scene } from "./board.js" */

import { mountOnce } from "../common/dom.js";
import { Board } from "./board.js";
import { onKey } from "./keyboard.js";
import { Outbox } from "./outbox.js";

const SILENT =
  "The app is not answering. Your last move is kept here, and is sent again until it does.";

class Widget {
  /** @param {string} mode */
  constructor(mode) {
    /** @type {any} */
    const outbox = new Outbox((/** @type {number} */ overdue) => {
      if (overdue < 2) return;
      this.board.trouble = SILENT;
      this.board.drawControls();
    });
    /** @type {Board} */
    this.board = new Board(mode, {
      send: (kind, details) => outbox.send({ do: kind, turn: this.board.scene.turn, ...details }),
      holds: (...kinds) => outbox.holds(...kinds),
      isIdle: () => outbox.isEmpty,
    });
    this.outbox = outbox;
    this.root = this.board.root;
    const { signal } = this.board.closing;
    if (mode === "solve") addEventListener("keydown", (event) => this.takeKey(event), { signal });
  }

  /** @param {KeyboardEvent} event that comes before anything on the page has the focus */
  takeKey(event) {
    const isIdle = event.target instanceof Element && event.target.matches("body, section");
    if (isIdle && this.board.scene) onKey(this.board, event);
  }

  close() {
    this.board.close();
    this.outbox.close();
  }
}

/**
 * @param {object} component
 * @param {ShadowRoot & { view?: Widget }} component.parentElement
 * @param {Scene & { receipt?: object }} component.data
 * @param {(name: string, value: unknown) => void} component.setStateValue
 */
export default function ({ parentElement, data, setStateValue }) {
  if (parentElement.view?.root.dataset.mode !== data.mode) parentElement.view?.root.remove();
  /** @type {Widget} */
  const widget = mountOnce(parentElement, () => new Widget(data.mode));
  widget.outbox.post = (/** @type {object} */ message) => setStateValue("message", message);
  widget.board.trouble = null;
  widget.board.receive(data, widget.outbox.acknowledge(data.receipt));
  // Streamlit may also call this for a run that a later one has overtaken.
  return () => setTimeout(() => widget.root.isConnected || widget.close());
}
