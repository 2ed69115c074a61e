import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteBuilder } from '../../../src/formats/bytes/byte-builder.ts';
import { BatchEmitter, createBatchEncoder } from '../../../src/mapreduce/shuffle/batch-emitter.ts';
import { KeyTable } from '../../../src/mapreduce/shuffle/key-table.ts';
import { decodeKey, writeKey } from '../../../src/mapreduce/shuffle/keys.ts';
import { sortByKeys } from '../../../src/mapreduce/shuffle/sort-keys.ts';
import { ValueReader } from '../../../src/mapreduce/shuffle/value-reader.ts';
import { compareBytewise } from '../support.ts';

const WELL_FORMED = ['\0', '\t', '\n', '\r', '\x0e', '\x0f', '\x10', 'a', '0', '\u2028', '\uffee', '😀'];
const createKeyArbitrary = (units, noNaN) =>
  fc.letrec((tie) => ({
    key: fc.oneof(
      { maxDepth: 3 },
      fc.string({ unit: fc.constantFrom(...units), maxLength: 4 }),
      fc.string({ unit: fc.constantFrom(...units) }).map((text) => `a long common prefix${text}`),
      fc.constantFrom(null, true, false),
      fc.double({ noNaN }).map((number) => number + 0),
      fc.integer({ min: -3, max: 3 }),
      fc.array(tie('key'), { maxLength: 3 }),
    ),
  })).key;

function encodeKey(key) {
  const output = new ByteBuilder();
  writeKey(output, key);
  return output.getContent().toString();
}

function decodeBatch(batch, reader = new ValueReader()) {
  const values = [];
  for (reader.open(batch); reader.hasNext; ) values.push(reader.read());
  return values;
}

function compareKeys(a, b) {
  const rank = (key) => (key === null ? 0 : ['', 'boolean', 'number', 'string', 'object'].indexOf(typeof key));
  if (rank(a) !== rank(b)) return rank(a) - rank(b);
  if (typeof a === 'string') return compareBytewise(a, b);
  if (!Array.isArray(a)) return a < b ? -1 : Number(a > b);
  return a.map((part, i) => (i < b.length ? compareKeys(part, b[i]) : 0)).find(Boolean) ?? a.length - b.length;
}

test('any key round-trips, through text that has no reserved character', async () => {
  const property = fc.property(createKeyArbitrary([...WELL_FORMED, '\ud83d', '\ude00'], false), (key) => {
    expect(Math.min(...Buffer.from(encodeKey(key)))).toBeGreaterThan(13);
    expect(decodeKey(encodeKey(key))).toEqual(key);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('encoded keys sort as the keys do', async () => {
  const property = fc.property(fc.array(createKeyArbitrary(WELL_FORMED, true), { minLength: 20 }), (keys) => {
    expect(keys.toSorted((a, b) => compareBytewise(encodeKey(a), encodeKey(b)))).toEqual(keys.toSorted(compareKeys));
  });
  await fc.assert(property, { seed: 2, numRuns: 200 });
  expect(encodeKey(-0)).toBe(encodeKey(0));
});

test('the in-memory sort agrees with the encoded order, and moves values with their keys', async () => {
  const property = fc.property(
    fc.array(createKeyArbitrary(WELL_FORMED, false), { maxLength: 60, size: 'max' }),
    (keys) => {
      const values = keys.map(encodeKey);
      const expected = values.toSorted(compareBytewise);
      sortByKeys(keys, values);
      expect([keys.map(encodeKey), values]).toEqual([expected, expected]);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

test('any values round-trip, through any number of object shapes', async () => {
  const kinds = { withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true };
  const values = [
    fc.constantFrom(null, undefined, true, false, Number.NaN, 1 / 0, -0, 0.1, 63, 64, -1, 2 ** 31, '\ud83d', /a/g),
    fc.constantFrom(127, 128).map((length) => 'x'.repeat(length)),
    fc.string({ unit: 'binary' }),
  ];
  const key = fc.constantFrom('a', 'b', '1', '__proto__', '"};\u2028', 'é'.repeat(200));
  const reader = new ValueReader();
  const property = fc.property(fc.array(fc.anything({ ...kinds, values, key })), (records) => {
    const encodeBatch = createBatchEncoder();
    expect(records.flatMap((record) => decodeBatch(encodeBatch(record), reader))).toEqual(records);
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});

test('a cyclic value round-trips', () => {
  const node = { name: 'root' };
  Object.assign(node, { left: node, right: node });
  const [decoded] = decodeBatch(createBatchEncoder()(node));
  expect([decoded.name, decoded.left === decoded]).toEqual(['root', true]);
});

test('keys and values that cannot be encoded are rejected', () => {
  expect(() => encodeKey({ id: 1 })).toThrow('not a value of type Object');
  expect(() => encodeKey(['a', undefined])).toThrow('not undefined');
  expect(() => encodeKey(2n ** 60n)).toThrow('Convert the integer 1152921504606846976 with String()');
  expect(() => createBatchEncoder()([new URL('file:///')])).toThrow('An instance of URL cannot be shuffled');
});

test('a key table assigns indexes in order of first occurrence, also after it is drained', () => {
  const table = new KeyTable();
  for (const modulus of [1777, 13]) {
    const keys = Array.from(
      { length: 5000 },
      (_, i) => ['', '\ud83d', 'é'.repeat(i % 50)][i % 3] + ((i * 31) % modulus || ''),
    );
    const indexes = keys.map((key) => table.getIndex(key));
    const drained = [];
    table.drain((key) => drained.push(decodeKey(key)));
    expect(drained).toEqual([...new Set(keys)]);
    expect(indexes.map((index) => drained[index])).toEqual(keys);
  }
});

test.each([2048, 100_000, 1 << 30])('batches hold every value once, with %i bytes of memory', (memory) => {
  const pairs = Array.from({ length: 30_000 }, (_, i) => [i % 3 ? 'frequent' : `key ${i % 700}`, { i, text: `${i}` }]);
  const reader = new ValueReader();
  const received = [];
  const emitter = new BatchEmitter((key, batch) => {
    expect(batch.length).toBeLessThan(256 << 10);
    for (const value of decodeBatch(batch, reader)) received[value.i] = [decodeKey(key), value, value.i in received];
  }, memory);
  for (const [key, value] of pairs) emitter.add(key, value);
  emitter.flush();
  expect(JSON.stringify(received)).toBe(JSON.stringify(pairs.map((pair) => [...pair, false])));
});
