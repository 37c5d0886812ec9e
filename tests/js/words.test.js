import assert from "node:assert/strict";
import { test } from "node:test";
import { logLine, minutes, nameParts, result } from "../../analyzer/web/static/room/words.js";

const seats = ["Ada", "Ben"].map((name) => ({ name, player: "human" }));
const ending = { winner: 0, match_winner: 1, blocked: false };
const over = { seats, ending, seat: 0, shared: true, status: "over", rounds: 3 };

test("the result names the match and its last round", () => {
  const expected = {
    headline: "Ben wins the match",
    detail: "You win the last round.",
    won: false,
  };
  assert.deepEqual(result(over), expected);
});

test("on one device nobody is you", () => {
  assert.equal(result({ ...over, shared: false, rounds: 1 }).headline, "Ada wins the game");
});

test("a turn in the log", () => {
  const turn = { kind: "penalty", drawn: 3, played: [], opens: false };
  assert.equal(logLine(turn, "Ada", "tile"), "Ada ran out of time and drew 3 tiles");
  const opening = { kind: "play", drawn: 1, played: ["r1"], opens: true };
  assert.equal(logLine(opening, "Ada", "tile"), "Ada drew 1 tile and opened with");
});

test("a name keeps the letters that tell it from one that begins alike", () => {
  assert.deepEqual(nameParts("Alexandra", ["Alexander", "Ben"]), ["Alexand", "ra", ""]);
  assert.deepEqual(nameParts("Player 1", ["Player 2"]), ["Player ", "1", ""]);
  assert.deepEqual(nameParts("Ann", ["Anna"]), ["An", "n", ""]);
  assert.deepEqual(nameParts("Ben", ["Bo"]), ["", "", "Ben"]);
});

test("the clock shows 0:00 only when time is up", () => {
  assert.deepEqual([61, 0.2, -3].map(minutes), ["1:01", "0:01", "0:00"]);
});
