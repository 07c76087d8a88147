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

test("a friend's joining is a moment, and nobody has taken the bank until the sides are known", () => {
  const friends = (news, captured, call) => {
    const plain = view(news, captured);
    const round = { ...plain.round, calls: [{ card: "HA", copy: 1, ...call }] };
    return { ...plain, round, variant: { kind: "finding_friends", seats: 5 } };
  };
  const [before, news] = [friends([], 70), ["call_answered", "trick_won"]];
  assert.deepEqual(momentsIn(friends(["trick_won"], 90), before), []);
  assert.deepEqual(momentsIn(friends(news, 70, { seat: 2 }), before), ["friend"]);
  assert.deepEqual(momentsIn(friends(news, 90, { seat: 0, lost: true }), before), ["bank"]);
});
