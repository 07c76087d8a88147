import assert from "node:assert/strict";
import { test } from "node:test";
import { holding, viewOf } from "./hands.js";

/** How many copies are chosen after each of so many taps on the first tile. */
function taps(selection, count) {
  const [tile] = selection.stacks(true);
  return Array.from({ length: count }, () => (selection.tap(tile), selection.countIn(tile)));
}

test("trumps come first, and then the side suits alternate in colour", () => {
  const { held } = holding({ D: "D3", C: "C3", H: "H3", T: "BJ S3" });
  assert.deepEqual(
    held.map(({ card }) => card),
    ["BJ", "S3", "H3", "C3", "D3"],
  );
});

test("identical cards have keys of their own, and share a tile only on a phone", () => {
  const selection = holding({ H: "H5 H5 H4" });
  assert.equal(new Set(selection.held.map(({ key }) => key)).size, 3);
  assert.deepEqual([selection.stacks(false).length, selection.stacks(true).length], [3, 2]);
});

test("to lead, the first tap takes every copy and each further tap returns one", () => {
  assert.deepEqual(taps(holding({ H: "H5 H5 H5" }), 5), [3, 2, 1, 0, 3]);
});

test("to follow, the first tap takes the led width, and tapping past none takes more", () => {
  assert.deepEqual(taps(holding({ H: "H5 H5 H5" }, "HA HA HK HK", 2), 5), [2, 1, 0, 3, 2]);
  assert.deepEqual(taps(holding({ H: "H5 H5" }, "HA", 1), 3), [1, 0, 1]);
});

test("a sweep adds to what was chosen before it, or takes from it", () => {
  const selection = holding({ H: "HA HK HQ" });
  const [ace, king, queen] = selection.stacks(false);
  selection.sweep(ace.keys, [king, queen], true);
  assert.deepEqual(selection.cards, ["HA", "HK", "HQ"]);
  selection.sweep(selection.keys, [ace, king], false);
  assert.deepEqual(selection.cards, ["HQ"]);
});

test("a choice outlives another seat's move, but not a move of one's own", () => {
  const selection = holding({ H: "HA HK" });
  selection.chooseCards(["HK"]);
  selection.hold(viewOf({ H: "HA HK" }, "H3", 1));
  assert.deepEqual(selection.cards, ["HK"]);
  selection.hold(viewOf({ H: "HK" }));
  assert.deepEqual(selection.cards, []);
});

test("a hint prefers the copy that is chosen already, and tells its listeners", () => {
  const selection = holding({ H: "H5 H5" });
  const second = selection.held[1].key;
  selection.choose([second]);
  let changes = 0;
  selection.addEventListener("change", () => changes++);
  selection.chooseCards(["H5"]);
  assert.deepEqual([selection.keys, changes], [[second], 1]);
});

test("when a set is owed, one tap on a card takes the set, and a second returns that card", () => {
  const selection = holding({ H: "H9 H9 H9 H5 H5", C: "C3 C3" }, "HA HA", 2);
  const tap = (at) => (selection.tap(selection.stacks(false)[at]), selection.cards.join(" "));
  assert.deepEqual([tap(2), tap(3), tap(2)], ["H9 H9", "H9 H9 H5", "H9 H5"]);
  selection.choose([]);
  assert.equal(tap(5), "C3");
});

test("the hand can run from low to high, or be mirrored", () => {
  const shown = (order) => {
    const selection = holding({});
    selection.hold(viewOf({ T: "BJ S3", H: "HA H3" }), order);
    return selection.held.map(({ card }) => card).join(" ");
  };
  assert.deepEqual(["rising", "mirrored"].map(shown), ["S3 BJ H3 HA", "H3 HA S3 BJ"]);
});

test("tapping each card of an owed pair keeps the pair", () => {
  const selection = holding({ H: "H9 H9 H5" }, "HA HA", 2);
  const tap = (at) => (selection.tap(selection.stacks(false)[at]), selection.cards.length);
  assert.deepEqual([tap(0), tap(1), tap(1)], [2, 2, 1]);
});

test("a choice follows suit if it has as many of the led suit as it can", () => {
  const selection = holding({ T: "BJ H2", H: "H9", C: "C3 C4" }, "HA HA", 2);
  const follows = (cards) => (selection.chooseCards(cards), selection.followsSuit);
  assert.deepEqual(
    [
      ["C3", "C4"],
      ["H2", "BJ"],
      ["H9", "C3"],
    ].map(follows),
    [false, false, true],
  );
});
