// The tutorial as a component of its own, for the first screen.
import { el, mountOnce, refill } from "../common/dom.js";
import { slideShow } from "./slides.js";

export default function ({ parentElement, data }) {
  const { root } = mountOnce(parentElement, () => ({ root: el(".tutorial") }));
  refill(root, data, () => slideShow(data.title, data.slides));
}
