// @ts-check
// A photo with its tiles outlined and named, to be put right in two taps each.
import { button, el, refill, setText } from "../common/dom.js";
import { cardFace, readCard } from "../common/faces.js";
import { say, sayN } from "../common/say.js";
import { Keys } from "./keys.js";

/** @typedef {import("./upload.js").PhotoTile} PhotoTile */

/** @param {number[][]} outline */
const middleOf = ([a, , c]) => [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2];

export class Checking {
  /**
   * @param {import("./upload.js").Reading} reading
   * @param {(was: string, card: string) => void} changed either may be empty
   */
  constructor({ rows, url }, changed) {
    this.rows = rows;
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
    return this.rows.map((row) => row.map(({ tile }) => tile)).filter((row) => row.length);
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
    if (nearest.far < 0.72 * width) return this.choose(nearest);
    const moved = outline.map(([x, y]) => [x + at[0] - middle[0], y + at[1] - middle[1]]);
    this.addTo(nearest.far < 1.6 * width ? nearest.row : [], moved);
  }

  /**
   * @param {PhotoTile[]} row
   * @param {number[][]} outline
   */
  addTo(row, outline = []) {
    this.choose({ row, tile: { tile: "", unsure: false, outline } });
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
    const was = tile.tile;
    if (!this.rows.includes(row)) this.rows.push(row);
    if (!row.includes(tile)) row.push(tile);
    if (card) Object.assign(tile, { tile: card, unsure: false });
    else row.splice(row.indexOf(tile), 1);
    this.choose(null);
    this.changed(was, card ?? "");
  }

  draw() {
    const { rows, chosen } = this;
    const tiles = rows.flat();
    const unsure = tiles.filter((tile) => tile.unsure).length;
    this.root.classList.toggle("naming", Boolean(chosen));
    const advice = [
      sayN("{count} tile.", "{count} tiles.", tiles.length),
      unsure ? say("Check the {count} marked with ?.", { count: unsure }) : "",
      say("Tap a tile to change it, or a missed one to add it."),
    ];
    const question = chosen?.tile.tile
      ? say("Which tile is this?")
      : say("Which tile is missing here?");
    setText(this.words, chosen ? question : advice.join(" "));
    const outlined = [...new Set([...tiles, chosen?.tile])].filter((tile) => tile?.outline.length);
    this.marks.replaceChildren(...outlined.flatMap((tile) => (tile ? this.mark(tile) : [])));
    refill(this.list, rows, () => [
      ...rows.filter((row) => row.length).map((row) => this.listed(row)),
      button(say("+ Row"), () => this.addTo([]), ".more"),
    ]);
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
    const text = `${card ? card.label || "J" : "+"}${tile.unsure ? "?" : ""}`;
    const style = `left: ${x * 100}%; top: ${y * 100}%`;
    return [svg, el(`b.tag.${look}.${card?.look ?? "joker"}`, { style }, text)];
  }

  /** @param {PhotoTile[]} row */
  listed(row) {
    const tiles = row.map((tile) =>
      button(
        cardFace(tile.tile),
        () => this.choose({ tile, row }),
        tile.unsure ? ".key.unsure" : ".key",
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
