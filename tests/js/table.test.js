import assert from "node:assert/strict";
import { test } from "node:test";
import { partWords, stepMarks } from "../../analyzer/web/static/board/steps.js";
import {
  leftOf,
  nextTurn,
  pausedOrResumed,
  soundBetween,
} from "../../analyzer/web/static/table/turns.js";

test("a turn runs on while nobody looks, but not while it is paused", () => {
  const turn = nextTurn(null, 60, 1000);
  assert.equal(leftOf(turn, 46_000), 15_000);
  assert.equal(leftOf(turn, 900_000), 0);
  const resumed = pausedOrResumed(pausedOrResumed(turn, 21_000), 500_000);
  assert.equal(leftOf(resumed, 510_000), 30_000);
  assert.deepEqual(nextTurn(resumed, 60, 7), { number: 1, left: 60_000, since: 7 });
});

test("each sound is due once", () => {
  const lefts = [10_200, 10_000, 9800, 0, 0];
  const sounds = lefts.slice(1).map((left, at) => soundBetween(lefts[at], left));
  assert.deepEqual(sounds, ["warning", null, "time_up", null]);
  assert.equal(soundBetween(50_000, 0), "time_up");
});

test("a step tells its part, and what moves next", () => {
  const steps = [1, 2, 2].map((part, at) => ({ part, moved: [at], layout: [[0, 1, 2]] }));
  assert.deepEqual(
    [0, 1, 2, 3].map((step) => partWords(steps, step)),
    ["Part 1 of 2", "Part 1 done: you can stop", "Part 2 of 2", "Part 2 of 2"],
  );
  assert.deepEqual(stepMarks(steps, 0, [2, 9]), { hinted: [2], next: [0] });
  assert.deepEqual(stepMarks(steps, 3, [2, 9]), { hinted: [2], next: [] });
});
