// @ts-check
// Shows the seconds that Python says are left, and tells it when they are gone.

/**
 * @param {object} component
 * @param {ShadowRoot & { timer?: ReturnType<typeof setInterval> }} component.parentElement
 * @param {number} component.data
 * @param {(name: string, value: boolean) => void} component.setTriggerValue
 */
export default function ({ parentElement, data, setTriggerValue }) {
  const end = Date.now() + data * 1000;
  const face = parentElement.querySelector("b") ?? document.createElement("b");
  face.role = "timer";
  parentElement.append(face);
  const tick = () => {
    const left = Math.max(Math.ceil((end - Date.now()) / 1000), 0);
    face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left && face.isConnected) return;
    clearInterval(parentElement.timer);
    if (face.isConnected) setTriggerValue("over", true);
  };
  clearInterval(parentElement.timer);
  parentElement.timer = setInterval(tick, 250);
  tick();
}
