import type { TieBreaker } from './compare.ts';
import type { EventTable } from './table.ts';

const DIGIT_BITS = 11;
/** Longer runs of events in one second go to the engine's own sort. */
const INSERTION_ROWS = 48;

/** Sorts tables, reusing its buffers. */
export class EventSorter {
  /** Whether the last sort met rows that compare equal. Most partitions have none. */
  hasEqualRows = false;
  private order = new Int32Array(0);
  private buffer = new Int32Array(0);
  private readonly offsets = new Int32Array((1 << DIGIT_BITS) + 1);

  /** The table's row numbers by user, second and `breakTie`, valid until the next sort. */
  sort(table: EventTable, breakTie: TieBreaker): Int32Array {
    const { size } = table;
    if (this.order.length < size) {
      this.order = new Int32Array(table.ts.length);
      this.buffer = new Int32Array(table.ts.length);
    }
    numberRows(this.order, size);
    if (!isByUserAndTime(table)) {
      if (!this.isInTimeOrder(table)) this.sortBy(table.ts, size);
      this.sortBy(new Uint32Array(table.user.buffer), size);
    }
    const sorted = this.order.subarray(0, size);
    this.hasEqualRows = sortTies(table, sorted, breakTie);
    return sorted;
  }

  /** Whether each user's rows ascend in time already, wherever they are in the table. */
  private isInTimeOrder({ user, ts, size }: EventTable): boolean {
    const latest = new Uint32Array(this.buffer.buffer).fill(0, 0, size);
    for (let row = 0; row < size; row++) {
      const index = user[row];
      if (index >= size || ts[row] < latest[index]) return false;
      latest[index] = ts[row];
    }
    return true;
  }

  /** A stable radix sort, over only as many bits as the keys' range has. */
  private sortBy(keys: Uint32Array, size: number): void {
    const min = findMin(keys, size);
    const bits = 32 - Math.clz32(findUsedBits(keys, size, min));
    const digitBits = Math.ceil(bits / Math.ceil(bits / DIGIT_BITS));
    for (let shift = 0; shift < bits; shift += digitBits) {
      const { order, buffer, offsets } = this;
      const mask = (1 << digitBits) - 1;
      offsets.fill(0);
      countDigits(keys, size, min, shift, mask, offsets);
      for (let digit = 1; digit <= mask; digit++) offsets[digit] += offsets[digit - 1];
      scatter(keys, order.subarray(0, size), min, shift, mask, offsets, buffer);
      this.order = buffer;
      this.buffer = order;
    }
  }
}

function isByUserAndTime({ user, ts, size }: EventTable): boolean {
  for (let row = 1; row < size; row++) {
    if (user[row] === user[row - 1] ? ts[row] < ts[row - 1] : user[row] < user[row - 1]) return false;
  }
  return true;
}

function numberRows(order: Int32Array, size: number): void {
  for (let row = 0; row < size; row++) order[row] = row;
}

function findMin(keys: Uint32Array, size: number): number {
  let min = keys[0] | 0;
  for (let row = 1; row < size; row++) if (keys[row] < min >>> 0) min = keys[row] | 0;
  return min;
}

/** All bits that are set in any key's distance from the min. */
function findUsedBits(keys: Uint32Array, size: number, min: number): number {
  let bits = 0;
  for (let row = 0; row < size; row++) bits |= keys[row] - min;
  return bits;
}

function countDigits(
  keys: Uint32Array,
  size: number,
  min: number,
  shift: number,
  mask: number,
  offsets: Int32Array,
): void {
  for (let row = 0; row < size; row++) offsets[(((keys[row] - min) >>> shift) & mask) + 1]++;
}

function scatter(
  keys: Uint32Array,
  order: Int32Array,
  min: number,
  shift: number,
  mask: number,
  offsets: Int32Array,
  target: Int32Array,
): void {
  let index = 0;
  // A load may have to wait until earlier stores know their addresses, so four rows do each step together.
  for (; index + 4 <= order.length; index += 4) {
    const a = ((keys[order[index]] - min) >>> shift) & mask;
    const b = ((keys[order[index + 1]] - min) >>> shift) & mask;
    const c = ((keys[order[index + 2]] - min) >>> shift) & mask;
    const d = ((keys[order[index + 3]] - min) >>> shift) & mask;
    const first = offsets[a]++;
    const second = offsets[b]++;
    const third = offsets[c]++;
    const fourth = offsets[d]++;
    target[first] = order[index];
    target[second] = order[index + 1];
    target[third] = order[index + 2];
    target[fourth] = order[index + 3];
  }
  for (; index < order.length; index++) target[offsets[((keys[order[index]] - min) >>> shift) & mask]++] = order[index];
}

/** Orders each run of one user's events in one second, and returns whether any two may be equal. */
function sortTies(table: EventTable, order: Int32Array, breakTie: TieBreaker): boolean {
  let hasEqualRows = false;
  for (let start = findNextTie(table, order, 0); start < order.length; ) {
    const end = findTieEnd(table, order, start);
    if (end - start > INSERTION_ROWS) {
      order.subarray(start, end).sort((a, b) => breakTie(table, a, b));
      hasEqualRows = true;
    } else if (insertionSort(table, order, start, end, breakTie)) hasEqualRows = true;
    start = findNextTie(table, order, end);
  }
  return hasEqualRows;
}

function findNextTie({ user, ts }: EventTable, order: Int32Array, from: number): number {
  for (let index = from + 1; index < order.length; index++) {
    const row = order[index];
    const before = order[index - 1];
    if (ts[row] === ts[before] && user[row] === user[before]) return index - 1;
  }
  return order.length;
}

function findTieEnd({ user, ts }: EventTable, order: Int32Array, start: number): number {
  const first = order[start];
  let end = start + 2;
  while (end < order.length && ts[order[end]] === ts[first] && user[order[end]] === user[first]) end++;
  return end;
}

function insertionSort(
  table: EventTable,
  order: Int32Array,
  start: number,
  end: number,
  breakTie: TieBreaker,
): boolean {
  let hasEqualRows = false;
  for (let next = start + 1; next < end; next++) {
    const row = order[next];
    let index = next;
    for (; index > start; index--) {
      const difference = breakTie(table, order[index - 1], row);
      if (difference === 0) hasEqualRows = true;
      if (difference <= 0) break;
      order[index] = order[index - 1];
    }
    order[index] = row;
  }
  return hasEqualRows;
}
