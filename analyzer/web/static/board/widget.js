// @ts-check
// A board to look at, or to step through. It asks the server nothing.
/** @import { Scene } from "./board.js" */

import { mountOnce } from "../common/dom.js";
import { Board } from "./board.js";

const NO_LINE = { send() {}, holds: () => false, isIdle: () => true };

/** @param {{ parentElement: ShadowRoot & { view?: Board }, data: Scene }} component */
export default function ({ parentElement, data }) {
  if (parentElement.view?.root.dataset.mode !== data.mode) parentElement.view?.root.remove();
  /** @type {Board} */
  const board = mountOnce(parentElement, () => new Board(data.mode, NO_LINE));
  board.receive(data, []);
  // Streamlit may also call this for a run that a later one has overtaken.
  return () => setTimeout(() => board.root.isConnected || board.close());
}
