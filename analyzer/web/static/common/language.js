// @ts-check
// The menu's list of languages. The server keeps the pick in a cookie, and marks the page with it.
import { el, keepKeys, mountOnce } from "./dom.js";
import { language, say } from "./say.js";

/** @param {Record<string, string>} names by code, each in its own language */
function picker(names) {
  const options = Object.entries(names).map(([code, name]) =>
    el("option", { value: code, lang: code, selected: code === language() }, name),
  );
  const onchange = () => {
    const address = new URL(location.href);
    address.searchParams.set("lang", select.value);
    location.replace(address);
  };
  const about = { "aria-label": say("Language"), title: say("Language") };
  const select = el("select", { onchange, onkeydown: keepKeys, ...about }, options);
  return el(".language", {}, select);
}

/** @param {{ parentElement: HTMLElement, data: Record<string, string> }} component */
export default function ({ parentElement, data }) {
  mountOnce(parentElement, () => ({ root: picker(data) }));
}
