import assert from "node:assert/strict";
import { test } from "node:test";
import { Backlog, carriedOver } from "../../analyzer/web/static/board/scenes.js";

const scene = (turn, seat = 0) => ({ turn, view: { round: 1, numbered_for: seat } });

test("only scenes with a computer's turn wait, and no notice is lost", () => {
  const backlog = new Backlog();
  backlog.add({ scene: scene("a"), replies: [{ notice: "Drawn." }, { hint: {} }] });
  backlog.add({ scene: scene("b"), replies: [], replay: {} });
  backlog.add({ scene: scene("c"), replies: [], replay: {} });
  assert.deepEqual(
    backlog.entries.map((entry) => entry.scene.turn),
    ["b", "c"],
  );
  backlog.skipReplays();
  const { scene: shown, replies } = backlog.take();
  assert.deepEqual([shown.turn, replies, backlog.isEmpty], ["c", [{ notice: "Drawn." }], true]);
});

test("a reply does not reach the next player's hand", () => {
  const backlog = new Backlog();
  backlog.add({ scene: scene("a", 0), replies: [{ notice: "You drew 7♥." }] });
  backlog.add({ scene: scene("b", 1), replies: [] });
  assert.deepEqual(backlog.take().replies, []);
});

test("melds keep their places under other numbers", () => {
  const next = { cards: ["r1", "k2", "k1"], layout: [[0], [2, 1]] };
  assert.deepEqual(carriedOver([{ ids: [0, 1], row: 3, x: 2 }], ["k1", "k2"], next), [
    { ids: [0] },
    { ids: [2, 1], row: 3, x: 2 },
  ]);
});
