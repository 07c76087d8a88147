/** SHA-256 (FIPS 180-4). A page on plain HTTP has no `crypto.subtle`. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++)
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** The digest as eight words, of a message short enough for one block. @param {number[]} bytes At most 55. */
export function sha256(bytes) {
  const block = new DataView(new ArrayBuffer(64));
  [...bytes, 0x80].forEach((byte, at) => block.setUint8(at, byte));
  block.setUint32(60, bytes.length * 8);
  const words = Array.from({ length: 16 }, (_word, at) => block.getUint32(4 * at));
  for (let at = 16; at < 64; at++) {
    const [early, late] = [words[at - 15], words[at - 2]];
    const mixed =
      (turn(early, 7) ^ turn(early, 18) ^ (early >>> 3)) +
      (turn(late, 17) ^ turn(late, 19) ^ (late >>> 10));
    words.push((words[at - 16] + words[at - 7] + mixed) >>> 0);
  }
  const state = words.reduce(([a, b, c, d, e, f, g, h], word, at) => {
    const first =
      h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[at] + word;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) >>> 0, a, b, c, (d + first) >>> 0, e, f, g];
  }, START);
  return state.map((word, at) => (word + START[at]) >>> 0);
}
