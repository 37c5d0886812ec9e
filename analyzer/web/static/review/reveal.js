// @ts-check
// Scrolls to its own place whenever Python gives it a new number.

/** @param {{ parentElement: ShadowRoot & { shown?: number }, data: number }} component */
export default function ({ parentElement, data }) {
  const { top } = parentElement.host.getBoundingClientRect();
  const isAway = top < 0 || top > innerHeight / 3;
  if (data && data !== parentElement.shown && isAway) parentElement.host.scrollIntoView();
  parentElement.shown = data;
}
