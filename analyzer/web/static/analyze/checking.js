// @ts-check
// A photo with its tiles or cards outlined and named, to be put right in two taps each.
import { button, el, refill, setText } from "../common/dom.js";
import { cardFace, countPieces, readCard } from "../common/faces.js";
import { listed, say } from "../common/say.js";
import { Keys } from "./keys.js";

/** @typedef {import("./upload.js").PhotoTile} PhotoTile */

/** @param {number[][]} outline */
const middleOf = ([a, , c]) => [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2];

const SUIT_SYMBOLS = "♣♦♥♠";
const FINGER = 14; // pixels from a tap within which it chooses, however small the outline is
export const BY_A_PERSON = 9; // more support than any reading has

/** @param {string} text */
function tagOf(text) {
  const { joker, tile, label, suit } = readCard(text);
  return joker ? "★" : tile ? label : label + SUIT_SYMBOLS[suit];
}

export class Checking {
  /**
   * @param {import("./upload.js").Reading} reading
   * @param {(was: string, card: string) => void} changed either may be empty
   */
  constructor({ rows, url, warning }, changed) {
    this.rows = rows;
    this.warning = warning;
    this.noun = readCard(rows[0][0].tile).tile ? "tile" : "card";
    this.changed = changed;
    /** @type {{ tile: PhotoTile, row: PhotoTile[] } | null} a new tile is not in its row yet */
    this.chosen = null;
    this.image = el("img", { src: url, alt: say("Your photo") });
    this.marks = el(".marks");
    this.frame = el(".frame", {}, this.image, this.marks);
    this.frame.addEventListener("click", (/** @type {MouseEvent} */ event) => this.tapAt(event));
    this.words = el("p.help", { role: "status" });
    this.list = el(".entered.read-tiles");
    this.keys = new Keys(
      (card) => this.name(card),
      [
        button(say("Remove"), () => this.name(null), ".tool"),
        button(say("Cancel"), () => this.choose(null), ".tool"),
      ],
    );
    this.root = el(".checking", {}, this.frame, this.words, this.list, this.keys.root);
    this.draw();
  }

  get cards() {
    return this.rows
      .map((row) => row.filter(({ spare }) => !spare).map(({ tile }) => tile))
      .filter((row) => row.length);
  }

  /**
   * A tap near a tile chooses it, and one elsewhere adds a tile there.
   * @param {MouseEvent} event
   */
  tapAt({ clientX, clientY }) {
    const box = this.image.getBoundingClientRect();
    const at = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    const apart = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
      Math.hypot((a[0] - b[0]) * box.width, (a[1] - b[1]) * box.height);
    const [nearest] = this.rows
      .flatMap((row) => row.map((tile) => ({ tile, row })))
      .filter(({ tile }) => tile.outline.length)
      .map((place) => ({ ...place, far: apart(middleOf(place.tile.outline), at) }))
      .sort((a, b) => a.far - b.far);
    if (!nearest) return this.addTo([]);
    const { outline } = nearest.tile;
    const [width, middle] = [apart(outline[0], outline[1]), middleOf(outline)];
    if (nearest.far < Math.max(0.72 * width, FINGER)) return this.choose(nearest);
    const moved = outline.map(([x, y]) => [x + at[0] - middle[0], y + at[1] - middle[1]]);
    this.addTo(nearest.far < (this.noun === "tile" ? 1.6 : 5) * width ? nearest.row : [], moved);
  }

  /**
   * @param {PhotoTile[]} row
   * @param {number[][]} outline
   */
  addTo(row, outline = []) {
    this.choose({ row, tile: { tile: "", unsure: false, outline, support: 0 } });
  }

  /** @param {Checking["chosen"]} chosen */
  choose(chosen) {
    this.chosen = chosen;
    this.draw();
  }

  /** @param {string | null} card null removes the tile */
  name(card) {
    if (!this.chosen) return;
    const { tile, row } = this.chosen;
    const was = tile.spare ? "" : tile.tile;
    if (!this.rows.includes(row)) this.rows.push(row);
    if (!row.includes(tile)) row.push(tile);
    if (card)
      Object.assign(tile, { tile: card, unsure: false, spare: false, support: BY_A_PERSON });
    else row.splice(row.indexOf(tile), 1);
    this.choose(null);
    this.changed(was, card ?? "");
  }

  draw() {
    const { rows, chosen } = this;
    const tiles = rows.flat();
    this.root.classList.toggle("naming", Boolean(chosen));
    setText(this.words, chosen ? this.question(chosen.tile) : this.advice(tiles));
    const outlined = [...new Set([...tiles, chosen?.tile])].filter((tile) => tile?.outline.length);
    this.marks.replaceChildren(...outlined.flatMap((tile) => (tile ? this.mark(tile) : [])));
    refill(this.list, rows, () => [
      ...rows.filter((row) => row.length).map((row) => this.listed(row)),
      button(say("+ Row"), () => this.addTo([]), ".more"),
    ]);
  }

  /** @param {PhotoTile} tile */
  question({ tile }) {
    if (this.noun === "card")
      return tile ? say("Which card is this?") : say("Which card is missing here?");
    return tile ? say("Which tile is this?") : say("Which tile is missing here?");
  }

  /** @param {PhotoTile[]} tiles */
  advice(tiles) {
    const unsure = tiles.filter((tile) => tile.unsure).length;
    const spare = tiles.filter((tile) => tile.spare).map(({ tile }) => readCard(tile).name);
    const sentences = [
      unsure && this.warning,
      say("{pieces}.", { pieces: countPieces(tiles.length - spare.length, this.noun) }),
      spare.length &&
        say("Left out, since the game has too few: {tiles}.", { tiles: listed(spare) }),
      unsure && say("Check the {count} marked with ?.", { count: unsure }),
      this.noun === "card"
        ? say("Tap a card's corner to change it, or a missed one to add it.")
        : say("Tap a tile to change it, or a missed one to add it."),
    ];
    return sentences.filter(Boolean).join(" ");
  }

  /** @param {PhotoTile} tile */
  mark(tile) {
    const look = tile === this.chosen?.tile ? "chosen" : tile.unsure ? "unsure" : "sure";
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const polygon = svg.appendChild(document.createElementNS(svg.namespaceURI, "polygon"));
    svg.setAttribute("viewBox", "0 0 1 1");
    svg.setAttribute("preserveAspectRatio", "none");
    polygon.setAttribute("points", tile.outline.join(" "));
    polygon.classList.add(look);
    // On the tile's foot, so that its own numeral stays in sight.
    const [[ax, ay], , [cx, cy], [dx, dy]] = tile.outline;
    const [x, y] = [(cx + dx) / 2 + (ax - dx) * 0.18, (cy + dy) / 2 + (ay - dy) * 0.18];
    const card = tile.tile ? readCard(tile.tile) : null;
    const text = `${card ? tagOf(tile.tile) : "+"}${tile.unsure ? "?" : ""}`;
    // The corners in a fan are narrower than their tags, so those take turns on three lines.
    const place = this.rows.find((row) => row.includes(tile))?.indexOf(tile) ?? 0;
    const line = this.noun === "card" ? (place % 3) * Math.sign(dy - ay) : 0;
    const style = `left: ${x * 100}%; top: calc(${y * 100}% + ${line * 1.15}em)`;
    return [svg, el(`b.tag.${look}.${card?.look ?? "joker"}`, { style }, text)];
  }

  /** @param {PhotoTile[]} row */
  listed(row) {
    const tiles = row.map((tile) =>
      button(
        cardFace(tile.tile),
        () => this.choose({ tile, row }),
        `.key${tile.unsure ? ".unsure" : ""}${tile.spare ? ".spare" : ""}`,
        {
          "aria-label": tile.unsure
            ? say("Change {card}, unsure", { card: readCard(tile.tile).name })
            : say("Change {card}", { card: readCard(tile.tile).name }),
        },
      ),
    );
    const more = button("+", () => this.addTo(row), ".more", {
      "aria-label": say("Add to this row"),
    });
    return el(".group", {}, el(".row", {}, tiles, more));
  }
}
