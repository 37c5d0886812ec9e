// Small helpers for the page. Text always goes in as text, never as HTML.

/** An element, as in `el("button.primary", { onclick }, "End turn")`. */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

export function button(label, onclick, classes = "", attributes = {}) {
  return el(`button${classes}`, { type: "button", onclick, ...attributes }, label);
}

/** Writing the same text again would cost a layout, and a screen reader would repeat it. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Like `replaceChildren`, but nodes already in order are left alone, and so keep the focus. */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
}

/** Refill a node only when what it shows has changed, so that a click in progress survives. */
export function refill(node, shown, build) {
  const signature = JSON.stringify(shown);
  if (node.shown === signature) return false;
  node.shown = signature;
  node.replaceChildren(...[build()].flat().filter(Boolean));
  return true;
}

/** Streamlit takes some letters for its own shortcuts, and cannot see into a component. */
export const keepKeys = (event) => event.stopPropagation();

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Browser storage may be switched off or full. It only holds comforts, so that is no error. */
export function recall(storage, key, fallback) {
  try {
    return JSON.parse(window[storage].getItem(`rummy ${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Gives whether it was kept. With null, the key is removed. */
export function remember(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(`rummy ${key}`);
    else window[storage].setItem(`rummy ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The one view of a mounted component. Streamlit calls the component again for each new data. */
export function mountOnce(parent, create) {
  if (!parent.view?.root.isConnected) {
    parent.view?.close?.();
    parent.view = create();
    parent.append(parent.view.root);
  }
  return parent.view;
}
