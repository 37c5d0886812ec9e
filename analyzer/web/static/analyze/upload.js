// @ts-check
// Sending a photo to be read; see api/photos.py.
import { language, say } from "../common/say.js";

/**
 * @typedef {object} PhotoTile a tile or a playing card
 * @property {string} tile
 * @property {boolean} unsure
 * @property {number[][]} outline
 * @property {number} support of too many copies, those with the least are spare
 * @property {boolean} [spare] left out of the position, since the deck has no copy for it
 *
 * @typedef {{ rows: PhotoTile[][], url: string, warning: string }} Reading
 */

const LONGEST_SIDE = 2000;

/**
 * Null if this browser cannot open it, as most cannot a HEIC photo.
 * @param {Blob} file
 * @returns {Promise<Blob | null>}
 */
async function shrunk(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode(); // an image element is upright in every browser, whatever its EXIF says
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(image.naturalWidth * zoom);
    canvas.height = Math.round(image.naturalHeight * zoom);
    const context = canvas.getContext("2d");
    if (!context) return null;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.88));
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * Rejects with an error whose message is for the user. If the photo shows the pieces of another
 * game, its `switchTo` names that game.
 * @param {Blob} file
 * @param {import("./types.js").Deck} deck
 * @param {number} uploadBytes
 * @returns {Promise<Reading>}
 */
export async function readPhoto(file, { rules, house }, uploadBytes) {
  const small = await shrunk(file);
  if (!small && file.size > uploadBytes)
    throw new Error(
      say("A file that this browser cannot open may be up to {size} MB.", {
        size: uploadBytes / 1e6,
      }),
    );
  const query = new URLSearchParams({
    rules,
    house,
    lang: language(),
    ...(small ? {} : { preview: "1" }),
  });
  const answer = await fetch(`/api/photos?${query}`, { method: "POST", body: small ?? file })
    .then((response) => response.json())
    .catch(() => ({ error: { text: say("The app did not answer. Try the photo again.") } }));
  if (answer.error)
    throw Object.assign(new Error(answer.error.text), { switchTo: answer.switch_to });
  const url = small ? URL.createObjectURL(small) : `data:image/jpeg;base64,${answer.preview}`;
  return { rows: answer.rows, url, warning: answer.warning };
}
