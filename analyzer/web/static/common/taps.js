// @ts-check

/**
 * For a moment after `start`, no click reaches what is inside `root`. A new screen may have put
 * something else under the second half of a double tap.
 * @param {HTMLElement} root
 * @param {(target: EventTarget | null) => boolean} isHarmless
 * @returns {() => void} start
 */
export function guardDoubleTaps(root, isHarmless = () => false) {
  let last = { time: -Infinity, x: 0, y: 0 };
  let guarded = last;
  const onClick = (/** @type {MouseEvent} */ event) => {
    const { timeStamp: time, clientX: x, clientY: y, target, detail } = event;
    const isRepeat = time - guarded.time < 700 && Math.hypot(x - guarded.x, y - guarded.y) < 24;
    if (isRepeat && detail && !isHarmless(target)) event.stopPropagation();
    else last = { time, x, y };
  };
  root.addEventListener("click", onClick, { capture: true });
  return () => {
    guarded = last;
  };
}
