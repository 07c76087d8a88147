import assert from "node:assert/strict";
import { test } from "node:test";
import { halve, layOut } from "../../static/js/table/hand/hand-layout.js";
import { fitFan } from "../../static/js/cards/fan.js";
import { placesFor } from "../../static/js/table/felt/places.js";
import { breakRows, layRows } from "../../static/js/table/hand/row-layout.js";
import { layUpright, layWide } from "../../static/js/table/hand/tile-layout.js";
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

const rowsIn = ({ places }) => new Set(places.map(({ y }) => y)).size;

test("on a phone each card shows 27 by 46 px, in rows of at most 13 that cut no set", () => {
  for (const width of [314, 354, 384, 836])
    for (let count = 1; count <= 60; count++)
      for (const copies of [2, 3, 4]) {
        const { held } = holding(handOf(count, copies));
        const { places, height, cardHeight } = layRows(held, width, 56, count);
        places.forEach(({ x, y, width: shown }, at) => {
          const next = places[at + 1];
          assert.ok(shown >= 27 && x >= 0 && x + shown <= width && y + cardHeight <= height);
          assert.ok(places.filter((each) => each.y === y).length <= (width < 500 ? 13 : 30));
          if (next?.y === y) assert.ok(next.x - x > 27 - ROUNDING);
          else if (next) assert.ok(next.y - y === 46 && held[at].card !== held[at + 1].card);
        });
      }
});

test("at 360 px, 25 cards take two rows, 39 three and 60 five", () => {
  const rows = ([count, copies]) =>
    rowsIn(layRows(holding(handOf(count, copies)).held, 354, 56, count));
  assert.deepEqual(
    [
      [25, 1],
      [39, 1],
      [60, 2],
    ].map(rows),
    [2, 3, 5],
  );
});

test("a row breaks between suits where there is room, and else between sets", () => {
  const cut = (hand, most) => breakRows(holding(hand).held, most).map((row) => row.length);
  assert.deepEqual(cut({ T: "SA SK", H: "HA HK HQ HJ HT H9" }, 6), [2, 6]);
  assert.deepEqual(cut({ H: "HA HA HK HK HK HQ" }, 4), [2, 4]);
});

test("the deal keeps room for the whole hand, and fills it from the bottom", () => {
  const [few, all] = [4, 52].map((count) => layRows(holding(handOf(count, 2)).held, 384, 56, 52));
  assert.ok(few.height >= 3 * 46 + few.cardHeight && few.height <= all.height);
  assert.equal(few.places[0].y + few.cardHeight, few.height);
});

test("a fan takes a second row only when that makes its cards larger", () => {
  assert.deepEqual(fitFan(4, 400, 140, 80), { cardWidth: 80, columns: 4 });
  assert.deepEqual(fitFan(20, 150, 60, 80), { cardWidth: 27, columns: 10 });
});

test("seats go anticlockwise from the bottom, for four to eight", () => {
  assert.deepEqual(placesFor(4), ["bottom", "right", "top", "left"]);
  assert.deepEqual(placesFor(5), ["bottom", "right", "top", "top-2", "left"]);
  for (let count = 4; count <= 8; count++) assert.equal(new Set(placesFor(count)).size, count);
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
      [layUpright(stacks, 320, 240, ["2"], SUITS), 320, 240],
      [layWide(stacks, 640, 110), 640, 110],
    ]) {
      assertInside(layout, count, width, height);
      assertApart(layout);
    }
  }
});

test("upright, jokers and level cards have the top row, and a suit keeps its row", () => {
  const rowsOf = (hand) =>
    layUpright(holding(hand).stacks(true), 320, 248, ["7", "2"], SUITS).places.map(
      ({ y }) => y / 50,
    );
  assert.deepEqual(rowsOf({ T: "BJ C7 H2 SA", H: "HA", D: "DA" }), [0, 0, 0, 1, 2, 4]);
  assert.deepEqual(rowsOf({ D: "DA" }), [4]);
});
