// @ts-check
// The graph of each seat's win chance. A tap opens the turn under it.
import { clamp, el } from "../common/dom.js";
import { say } from "../common/say.js";

/**
 * @typedef {object} Chances
 * @property {{ name: string, colour: string, chances: number[] }[]} seats before each turn
 * @property {{ turn: number, seat: number }[]} marks
 * @property {number} turn the one on the board, from 1
 * @property {number} turns
 */

/** Only what is certain is 0 or 100. @param {number} chance */
const percent = (chance) => (chance % 1 ? clamp(Math.round(chance * 100), 1, 99) : chance * 100);

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/**
 * @param {object} component
 * @param {HTMLElement} component.parentElement
 * @param {Chances} component.data
 * @param {(name: string, value: number) => void} component.setTriggerValue
 */
export default function ({ parentElement, data, setTriggerValue }) {
  const { seats, marks, turn, turns } = data;
  const point = (/** @type {number} */ chance, /** @type {number} */ at) => `${at},${1 - chance}`;
  const svg = shape("svg", { viewBox: `0 0 ${turns} 1`, preserveAspectRatio: "none" });
  svg.append(
    shape("path", { d: `M0,0.5H${turns}`, class: "even" }),
    shape("path", { d: `M${turn - 1},0V1`, class: "now" }),
    ...seats.map(({ colour, chances }) =>
      shape("polyline", { points: chances.map(point).join(" "), stroke: colour }),
    ),
    ...marks.map(({ turn, seat }) => {
      const { colour, chances } = seats[seat];
      return shape("path", {
        d: `M${point(chances[turn - 1], turn - 1)}h0`,
        stroke: colour,
        class: "mark",
      });
    }),
  );
  const open = (/** @type {number} */ number) => setTriggerValue("turn", clamp(number, 1, turns));
  const onclick = (/** @type {MouseEvent} */ event) => {
    const { left, width } = svg.getBoundingClientRect();
    const at = ((event.clientX - left) / width) * turns + 1;
    // A finger covers several turns, so a mark under it wins.
    const near = marks.find((mark) => (Math.abs(mark.turn - at) * width) / turns < 10);
    open(near?.turn ?? Math.round(at));
  };
  const legend = seats.map(({ name, colour, chances }) =>
    el(
      "span",
      {},
      el("i", { style: `background: ${colour}` }),
      `${name}: ${percent(chances[turn - 1])}%`,
    ),
  );
  const graph = el(
    ".graph",
    { role: "img", "aria-label": say("Win chance at each turn"), onclick },
    el("small", {}, "100%"),
    svg,
    el("small", {}, "0%"),
  );
  parentElement.querySelector(".chances")?.remove();
  parentElement.append(
    el(".chances", {}, graph, el("p", {}, say("Before turn {turn}:", { turn }), legend)),
  );
}
