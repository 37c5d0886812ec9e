// @ts-check
// A second try at a turn of a review.
/** @import { Task } from "./attempt.js" */
import { el, mountOnce } from "../common/dom.js";
import { Attempt } from "./attempt.js";

class Retry {
  /** @param {Task} task */
  constructor(task) {
    this.name = JSON.stringify(task);
    this.attempt = new Attempt(task);
    this.attempt.link.remove(); // the review has its own
    this.root = el(".trainer", {}, el(".tools", {}, this.attempt.noPlay), this.attempt.root);
  }

  close() {
    this.attempt.close();
  }
}

/** @param {{ parentElement: ShadowRoot & { view?: Retry }, data: Task }} component */
export default function ({ parentElement, data }) {
  if (parentElement.view?.name !== JSON.stringify(data)) parentElement.view?.root.remove();
  /** @type {Retry} */
  const retry = mountOnce(parentElement, () => new Retry(data));
  return () => setTimeout(() => retry.root.isConnected || retry.close());
}
