import assert from "node:assert/strict";
import { test } from "node:test";
import { halve, layOut, layRow } from "../../static/js/table/hand-layout.js";
import { layUpright, layWide } from "../../static/js/table/tile-layout.js";
import { handOf, holding } from "./hands.js";

const SUITS = [..."THCD"];
const ROUNDING = 1e-6;

function assertInside({ cardWidth, cardHeight, lift, places }, count, width, height) {
  assert.equal(places.length, count);
  for (const { x, y } of places) {
    assert.ok(x > -ROUNDING && x + cardWidth < width + ROUNDING, `x is ${x} with ${count}`);
    assert.ok(y - lift > -ROUNDING && y + cardHeight < height + ROUNDING, `y is ${y}`);
  }
}

function assertApart({ cardWidth, cardHeight, places }) {
  places.forEach((one, at) => {
    for (const other of places.slice(at + 1))
      assert.ok(Math.abs(one.x - other.x) >= cardWidth || Math.abs(one.y - other.y) >= cardHeight);
  });
}

test("on a laptop every hand fits, in one row up to 33 cards and else in two", () => {
  for (let count = 1; count <= 60; count++) {
    const layout = layOut(holding(handOf(count, 2)).held, 1000, 260, 2);
    assertInside(layout, count, 1000, 260);
    assert.equal(new Set(layout.places.map(({ y }) => y)).size, count > 33 ? 2 : 1);
  }
});

test("a fan leaves a wider gap between suits than within one", () => {
  const [first, second, third] = layOut(holding({ T: "SA SK", H: "HA" }).held, 1000, 200, 1).places;
  assert.ok(0 < second.x - first.x && second.x - first.x < third.x - second.x);
});

test("a phone has one row only while a finger can hit each card", () => {
  const { held } = holding(handOf(25));
  assert.equal(layRow(held, 360, 110, 25), null);
  const row = layRow(held, 844, 110, 25);
  assertInside(row, 25, 844, 110);
  assert.ok(row.places.slice(1).every(({ x }, at) => x - row.places[at].x >= 28));
});

test("two rows are cut between suits, or else between sets", () => {
  const cut = (hand) => halve(holding(hand).held, 33).map((row) => row.length);
  assert.deepEqual(cut({ T: "SA SK SQ SJ ST S9 S8", H: "HA HK HQ HJ HT" }), [7, 5]);
  assert.deepEqual(cut({ H: "HA HA HK HK HK HQ" }), [2, 4]);
});

test("tiles fit a phone either way up, and none covers another", () => {
  for (let count = 1; count <= 48; count++) {
    const stacks = holding(handOf(count)).stacks(true);
    for (const [layout, width, height] of [
      [layUpright(stacks, 320, 240, "2", SUITS), 320, 240],
      [layWide(stacks, 640, 110), 640, 110],
    ]) {
      assertInside(layout, count, width, height);
      assertApart(layout);
    }
  }
});

test("upright, jokers and level cards have the top row, and a suit keeps its row", () => {
  const rowsOf = (hand) =>
    layUpright(holding(hand).stacks(true), 320, 248, "2", SUITS).places.map(({ y }) => y / 50);
  assert.deepEqual(rowsOf({ T: "BJ H2 SA", H: "HA", D: "DA" }), [0, 0, 1, 2, 4]);
  assert.deepEqual(rowsOf({ D: "DA" }), [4]);
});
