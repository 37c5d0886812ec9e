// @ts-check
// What the page asks of a room outside its socket.
import { el } from "../common/dom.js";
import { language, say } from "../common/say.js";

/**
 * The text of the answer. It throws an error whose message is for the player.
 * @param {string} room
 * @param {string} path
 * @param {object} [body] makes it a POST
 */
export async function request(room, path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`/api/rooms/${room}/${path}?lang=${language()}`, options).catch(
    () => null,
  );
  const text = (await response?.text()) ?? "";
  if (response?.ok) return text;
  const refused = text.startsWith('{"error"');
  throw new Error(refused ? JSON.parse(text).error.text : say("The server is not answering."));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} room */
export async function downloadRecord(room) {
  const record = new Blob([await request(room, "record")], { type: "application/json" });
  const href = URL.createObjectURL(record);
  el("a", { href, download: `game-${room}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const SAME_TRIP = 2000; // ms; not for good, since Back may bring this page to life again
let leaving = { address: "", at: 0 };

/** @param {string} [room] without one, the first screen */
export function goTo(room) {
  const [address, at] = [room ? `/?room=${room}` : "/", Date.now()];
  // The second half of a double click would break off the first one's loading.
  if (address === leaving.address && at - leaving.at < SAME_TRIP) return;
  leaving = { address, at };
  location.assign(address);
}
