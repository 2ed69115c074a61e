type NumberArray = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** A copy of `array` with at least `minLength` elements, and at least twice as many as before. */
export function growArray<T extends NumberArray>(array: T, minLength: number): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(minLength, array.length * 2));
  larger.set(array);
  return larger;
}

/** The elements from `start` to `end` (exclusive) as a plain array. For a few, this is far faster than `Array.from`. */
export function sliceNumbers(array: Float64Array, start: number, end: number): number[] {
  const numbers: number[] = [];
  for (let index = start; index < end; index++) numbers.push(array[index]);
  return numbers;
}
