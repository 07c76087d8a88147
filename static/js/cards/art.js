/** The shapes of the deck. A card is 100 by 140; a suit is drawn in a box of 100. */

/** @type {Record<string, string>} */
export const SUIT_PATHS = {
  S: "M50 2C40 22 6 38 6 61c0 13 10 21 21 21 8 0 15-4 19-10-1 12-5 20-13 26h34c-8-6-12-14-13-26 4 6 11 10 19 10 11 0 21-8 21-21C94 38 60 22 50 2Z",
  H: "M50 96C38 76 4 57 4 31 4 16 15 6 28 6c10 0 18 6 22 16C54 12 62 6 72 6c13 0 24 10 24 25 0 26-34 45-46 65Z",
  C: "M50 3a21 21 0 0 0-15 36 21.5 21.5 0 1 0 11 32c-1 13-5 21-13 27h34c-8-6-12-14-13-27a21.5 21.5 0 1 0 11-32A21 21 0 0 0 50 3Z",
  D: "M50 1Q67 28 90 50 67 72 50 99 33 72 10 50 33 28 50 1Z",
};

/** @param {number[]} rows */
const bothSides = (rows) =>
  rows.flatMap((row) => [
    [-1, row],
    [1, row],
  ]);
/** @param {number[]} rows */
const middle = (rows) => rows.map((row) => [0, row]);
const FOUR_ROWS = [-1, -1 / 3, 1 / 3, 1];

/** Where a number card's pips lie, from -1 to 1 across and down. @type {Record<string, number[][]>} */
export const PIPS = {
  2: middle([-1, 1]),
  3: middle([-1, 0, 1]),
  4: bothSides([-1, 1]),
  5: [...bothSides([-1, 1]), ...middle([0])],
  6: bothSides([-1, 0, 1]),
  7: [...bothSides([-1, 0, 1]), ...middle([-0.5])],
  8: [...bothSides([-1, 0, 1]), ...middle([-0.5, 0.5])],
  9: [...bothSides(FOUR_ROWS), ...middle([0])],
  T: [...bothSides(FOUR_ROWS), ...middle([-2 / 3, 2 / 3])],
};

/** @typedef {["ink" | "gold" | "skin", string]} Shape A paint and a path. */

/** The figures are drawn about x = 66, from the hat down to y = 104. @type {Shape[]} */
const BUST = [
  ["ink", "M40 104c0-14 10-22 26-22s26 8 26 22Z"],
  ["gold", "M53 84l13 12 13-12 5 3-18 17-18-17Z"],
];
/** @type {Shape[]} */
const FACE = [
  ["skin", "M53 48h26v16a13 15 0 0 1-26 0Z"],
  ["ink", "M60 58a1.6 1.6 0 1 0 .01 0ZM72 58a1.6 1.6 0 1 0 .01 0Z"],
];

/** @type {Record<string, Shape[]>} */
export const FIGURES = {
  K: [
    ...BUST,
    ...FACE,
    ["ink", "M53 62c3 7 7 5 13 4 6 1 10 3 13-4 2 14-5 22-13 28-8-6-15-14-13-28Z"],
    ["gold", "M51 50l-4-26 11 11 8-16 8 16 11-11-4 26Z"],
  ],
  Q: [
    ...BUST,
    ["ink", "M52 46h28c5 12 3 22 8 34H44c5-12 3-22 8-34Z"],
    ...FACE,
    ["ink", "M62 70h8c-2 4-6 4-8 0Z"],
    ["gold", "M52 49l-3-17c6 1 9 5 10 9 1-7 3-11 7-15 4 4 6 8 7 15 1-4 4-8 10-9l-3 17Z"],
  ],
  J: [
    ...BUST,
    ...FACE,
    ["gold", "M68 40c0-12 8-20 20-22-1 12-6 20-16 24Z"],
    ["ink", "M48 52c-2-12 8-18 19-18s19 6 16 16ZM62 70h8v1.5h-8Z"],
  ],
  joker: [
    [
      "ink",
      "M53 62c-2-10-6-15-12-14 5-10 16-7 20 2-2-10 0-18 6-25 6 7 7 15 5 25 4-9 15-12 20-2-6-1-10 4-12 14Z",
    ],
    [
      "gold",
      "M41 47a4 4 0 1 0 .01 0ZM67 18a4 4 0 1 0 .01 0ZM92 47a4 4 0 1 0 .01 0ZM52 60h29v6H52Z",
    ],
    ["ink", "M54 88h25l13 16-13-3-2 14-10.5-10L56 115l-2-14-13 3Z"],
    ["skin", "M54 66h25v13a12.5 14 0 0 1-25 0Z"],
    [
      "ink",
      "M61 72a1.6 1.6 0 1 0 .01 0ZM72 72a1.6 1.6 0 1 0 .01 0ZM60 81c4 3 9 3 13 0-2 8-11 8-13 0Z",
    ],
  ],
};
