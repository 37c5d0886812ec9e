// @ts-check
// A link to give away: as a QR code, as text, and through the clipboard where there is one.
/** @import { Facts } from "./room.js" */
import { button, el, setText } from "../common/dom.js";
import { say } from "../common/say.js";

/**
 * @param {string} label
 * @param {{ link: string, qr: string }} given
 */
export function linkCard(label, { link, qr }) {
  const field = el("input", { readonly: true, value: link, "aria-label": label });
  const copy = button(say("Copy"), async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      setText(copy, say("Copied"));
    } catch {
      // On plain http there is no clipboard API.
      setText(copy, document.execCommand("copy") ? say("Copied") : say("Copy it by hand"));
    }
  });
  const picture = el("img.qr", { src: qr, alt: say("QR code: {label}", { label }) });
  return el(".link", {}, picture, el(".field", {}, field, copy));
}

/** @param {Facts} facts */
export function invitation(facts) {
  return el(
    ".invitation",
    {},
    el("p", {}, `${say("Room code")} `, el("b.code", {}, facts.room)),
    linkCard(say("Invitation link"), facts),
    reachNote(facts),
  );
}

/** @param {Facts} facts */
export function reachNote({ reachable }) {
  const alone = say(
    "Only this computer can open that link. For phones on your network, start the app with: {command}",
    { command: "rummy-analyzer play --lan" },
  );
  return !reachable && el("p.note", {}, alone);
}
