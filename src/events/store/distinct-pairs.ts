const SLOT_BITS = 13;
const slots = new Int32Array(2 << SLOT_BITS);

/** The pairs `keys[i], values[i]`, end to end. It leaves out most repeats: those that a small cache still holds. */
export function listDistinctPairs(keys: Int32Array, values: Int32Array): number[] {
  slots.fill(-1);
  const pairs: number[] = [];
  for (let index = 0; index < keys.length; index++) {
    const slot = (keys[index] >>> (31 - SLOT_BITS)) << 1;
    if (slots[slot] === keys[index] && slots[slot + 1] === values[index]) continue;
    slots[slot] = keys[index];
    slots[slot + 1] = values[index];
    pairs.push(keys[index], values[index]);
  }
  return pairs;
}
