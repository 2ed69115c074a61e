// Counter-based random numbers: each value is a hash of a key and an index, so any part of a log can be generated alone.

const KNOT_COUNT = 4096;

/** Returns the 32-bit random number at `index` under `key`. For one `index`, different keys give different numbers. */
export function randomInt32(key: number, index: number): number {
  let bits = (key + Math.imul(index + 1, 0x9e3779b9)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** Returns `randomInt32(key, index)` scaled to [0, 1). */
export function randomFraction(key: number, index: number): number {
  return (randomInt32(key, index) >>> 0) / 2 ** 32;
}

/** The consecutive random numbers of one key. */
export class RandomSequence {
  readonly #key: number;
  #index = 0;

  constructor(key: number) {
    this.#key = key;
  }

  /** Returns the next number in [0, 1). */
  nextFraction(): number {
    this.#index = (this.#index + 1) | 0;
    return randomFraction(this.#key, this.#index);
  }

  /** Returns the next integer in [0, `end`). */
  nextInteger(end: number): number {
    return Math.floor(this.nextFraction() * end);
  }

  /** Returns true with the given probability. */
  nextBoolean(probability: number): boolean {
    return this.nextFraction() < probability;
  }
}

/** Tabulates a piecewise linear quantile function from its points, whose probabilities rise from 0 to 1. */
export function createDistribution(points: readonly (readonly [probability: number, value: number])[]): Float64Array {
  return Float64Array.from({ length: KNOT_COUNT + 1 }, (_, knot) => {
    const probability = knot / KNOT_COUNT;
    const upperIndex = Math.max(
      1,
      points.findIndex(([bound]) => bound >= probability),
    );
    const [[lowerBound, low], [upperBound, high]] = [points[upperIndex - 1], points[upperIndex]];
    return low + ((high - low) * (probability - lowerBound)) / (upperBound - lowerBound);
  });
}

/** Creates a distribution that falls in [i * `binWidth`, (i + 1) * `binWidth`) in proportion to `weights[i]`. */
export function createHistogramDistribution(weights: readonly number[], binWidth = 1): Float64Array {
  const sumFirst = (count: number): number => weights.slice(0, count).reduce((sum, weight) => sum + weight, 0);
  return createDistribution(
    Array.from({ length: weights.length + 1 }, (_, bin) => [sumFirst(bin) / sumFirst(weights.length), bin * binWidth]),
  );
}

/** Returns the quantile of `distribution` at `probability`, which must be in [0, 1). */
export function getQuantile(distribution: Float64Array, probability: number): number {
  const position = probability * KNOT_COUNT;
  const knot = position | 0;
  return distribution[knot] + (distribution[knot + 1] - distribution[knot]) * (position - knot);
}
