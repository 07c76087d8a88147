import assert from "node:assert/strict";
import { test } from "node:test";
import { momentsIn } from "../../static/js/table/effects/moments.js";

function view(news, captured, { flourish, result, winner } = {}) {
  const round = { captured, to_win: 80, last_trick: { plays: [{}, { flourish }] }, result };
  return { news, seat: 1, series: { winner }, round };
}

test("a view with no news, as after a reload, has no moment", () => {
  assert.deepEqual(momentsIn(view(undefined, 90, { flourish: "ruff" }), view([], 0)), []);
});

test("the bank is taken once, by the trick that reaches the mark", () => {
  const won = ["played", "trick_won"];
  const moments = ([before, after]) => momentsIn(view(won, after), view([], before));
  assert.deepEqual(
    [
      [60, 75],
      [75, 80],
      [80, 100],
    ].map(moments),
    [[], ["bank"], []],
  );
});

test("a last trick can bring several, in order, and only the winners have won the series", () => {
  const news = ["played", "trick_won", "scored"];
  const last = (winner) =>
    view(news, 120, { flourish: "ruff", result: { kitty_multiplier: 4 }, winner });
  assert.deepEqual(momentsIn(last(1), view([], 40)), ["ruff", "kitty", "bank", "series"]);
  assert.deepEqual(momentsIn(last(0), view([], 40)), ["ruff", "kitty", "bank"]);
  assert.deepEqual(momentsIn(view(news, 0, { result: {} }), view([], 0)), ["shutout"]);
});
