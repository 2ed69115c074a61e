// biome-ignore-all lint/suspicious/useIterableCallbackReturn: the tests cover callbacks that return nothing
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { fromCsv, fromJson, fromText, InputError, job, mean, sum, toJson, toText, toTsv } from 'millrace';
import { runJob } from 'millrace/testing';
import { describe, expect, test } from 'vitest';
import { createDirectory } from '../../support/cli.ts';

const pairs = job('test').read(fromJson());
const toJsonLines = (records) => records.map((record) => JSON.stringify(record));
const runFlow = (flow, records, options) =>
  runJob(flow.write(toJson()), toJsonLines(records), options).lines.map((line) => JSON.parse(line));
const numbers = Array.from({ length: 60 }, (_, i) => [i % 20, i]);

test('combining in little memory gives what one pass gives', async () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(40), fc.nat(9)), { size: 'medium' }),
    fc.nat(),
    (records, seed) => {
      const groups = [...Map.groupBy(records, ([key]) => key)].sort(([a], [b]) => a - b);
      const model = (fold) => groups.map(([key, group]) => [key, fold(group.map(([, value]) => value))]);
      const total = (values) => values.reduce((a, b) => a + b);
      expect(runFlow(pairs.combine(sum), records, { seed })).toEqual(model(total));
      expect(runFlow(pairs.combine(mean), records, { seed })).toEqual(model((values) => total(values) / values.length));
      expect(runFlow(pairs.combine(Math.max), records, { seed })).toEqual(model((values) => Math.max(...values)));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a combiner may hold a set, under keys of several parts', () => {
  const distinct = {
    create: () => new Set(),
    add: (set, value) => set.add(value),
    merge: (a, b) => a.union(b),
    extract: (set) => set.size,
  };
  const flow = pairs.map(([key, value]) => [['k\t', key % 2], value % 7]).combine(distinct);
  expect(runFlow(flow, numbers)).toEqual([
    [['k\t', 0], 7],
    [['k\t', 1], 7],
  ]);
});

test('the test helper shuffles values, and sortBy puts them in order', () => {
  const records = Array.from({ length: 30 }, (_, i) => ['k', i - 9.5]);
  const values = records.map(([, value]) => value);
  const gather = (_, values) => [values.toArray()];
  expect(runFlow(pairs.reduce(gather), records)[0]).not.toEqual(values);
  expect(runFlow(pairs.reduce(gather, { sortBy: (value) => -value }), records)).toEqual([values.toReversed()]);
});

test('each further shuffle is a step, and a reducer may stop early', () => {
  const top = pairs
    .combine(sum)
    .map(([key, total]) => [null, { key, total: BigInt(total) }])
    .reduce((_, totals) => totals.take(2), { sortBy: ({ total }) => -Number(total) });
  expect(top.write(toJson()).steps).toHaveLength(2);
  expect(runFlow(top, numbers)).toEqual([
    { key: 19, total: 117 },
    { key: 18, total: 114 },
  ]);
});

test('hooks run once in each of several tasks', () => {
  const counting = (name) => (context) => {
    let seen = 0;
    context.count(name);
    return { each: () => void seen++, finish: () => [[name, seen]] };
  };
  for (const [name, flow, total] of [
    ['mappers', pairs.flatMapWith(counting('mappers')), 60],
    ['reducers', pairs.reduceWith(counting('reducers')), 20],
  ]) {
    const { lines, counters } = runJob(flow.combine(sum).write(toTsv()), toJsonLines(numbers));
    expect(lines).toEqual([`${name}\t${total}`]);
    expect(counters.test[name]).toBeGreaterThan(1);
  }
});

test('a map-only job sees typed parameters, side files and its input file', () => {
  const stop = join(createDirectory({ 'stop.txt': 'b' }), 'stop.txt');
  const echo = job('echo', { times: 1, loud: false, tag: String })
    .read(fromText())
    .filter((line, { sideFile }) => line !== readFileSync(sideFile('stop'), 'utf8'))
    .map((line, { file, params }) => `${file} ${line} ${JSON.stringify(params)}`)
    .write(toText());
  const run = (params, sideFiles = { stop }) => runJob(echo, { one: 'a\nb' }, { params, sideFiles }).lines;
  expect(run({ tag: 7, loud: 'true' })).toEqual(['one a {"times":1,"loud":true,"tag":"7"}']);
  expect(() => run({})).toThrow(new InputError('echo needs the parameter tag.'));
  expect(() => run({ tag: '', time: 2 })).toThrow('echo has no parameter time. It has: times, loud, tag.');
  expect(() => run({ tag: '', times: '' })).toThrow('The parameter times takes a number');
  expect(() => run({ tag: '' }, {})).toThrow('needs the side file stop');
});

test.each(['inner', 'left', 'right', 'full'])('a %s join agrees with nested loops, beyond memory too', async (type) => {
  const side = (files) => ({ files, format: fromJson(), key: ([key]) => key });
  const joined = job('test').join(side('left/*'), side('right*'), type).write(toJson());
  const records = fc.array(fc.tuple(fc.constantFrom(null, '', '1', '2', 'x'), fc.string()), {
    maxLength: 25,
    size: 'max',
  });
  const property = fc.property(records, records, (lefts, rights) => {
    const isMatch = ([a], [b]) => a !== null && a === b;
    const expected = lefts.flatMap((left) =>
      rights.filter((right) => isMatch(left, right)).map((right) => [left, right]),
    );
    for (const left of lefts)
      if (/left|full/.test(type) && !rights.some((right) => isMatch(left, right))) expected.push([left, null]);
    for (const right of rights)
      if (/right|full/.test(type) && !lefts.some((left) => isMatch(left, right))) expected.push([null, right]);
    const { lines } = runJob(joined, {
      '/.data/left/1': toJsonLines(lefts),
      '/.data/right.jsonl': toJsonLines(rights),
    });
    expect(lines.sort()).toEqual(toJsonLines(expected).sort());
  });
  await fc.assert(property, { seed: 2, numRuns: 12 });
  expect(() => runJob(joined, { 'left/1': '', right: '', other: '[1]' })).toThrow(
    "other must match exactly one of the join's sides",
  );
});

test('mistakes that would give a wrong result are rejected', () => {
  expect(() => pairs.filter(async () => false)).toThrow('cannot be async');
  expect(() =>
    runFlow(
      pairs.flatMap(() => 'text'),
      numbers,
    ),
  ).toThrow('Expected an array or a generator');
  expect(() => runFlow(pairs.flatMap(([key]) => [key, 1]).combine(sum), numbers)).toThrow(
    'Expected a [key, value] pair, and got 0',
  );
  expect(() => runFlow(pairs.combine(sum), [['a', '1']])).toThrow('Expected a number to add');
  expect(() =>
    runFlow(
      pairs.reduce((_, values) => [...values, ...values]),
      numbers,
    ),
  ).toThrow('read once only');
});

test.each([
  ['map', () => pairs.map(() => Promise.resolve(1))],
  ['filter', () => pairs.filter(() => Promise.resolve(false))],
  ['flatMap', () => pairs.flatMap(() => Promise.resolve([]))],
  ["flatMap's array", () => pairs.flatMap(() => [Promise.resolve(1)])],
  ['reduce', () => pairs.reduce(() => Promise.reject(new Error('unhandled')))],
  ['combine', () => pairs.combine(() => Promise.resolve(1))],
])('a promise from %s is an error', (_, createFlow) => {
  expect(() => runFlow(createFlow(), numbers)).toThrow('cannot be async, or return a promise');
});

test.each([
  ['map', pairs.map((pair) => pair.missing)],
  [
    'filter',
    pairs.filter(([key]) => {
      Boolean(key);
    }),
  ],
  ['flatMap', pairs.flatMap(() => undefined)],
  [
    'reduce',
    pairs.reduce((_, values) => {
      values.toArray();
    }),
  ],
  [
    'combine',
    pairs.combine((a, b) => {
      Math.max(a, b);
    }),
  ],
])('undefined from %s is an error', (operation, flow) => {
  expect(() => runFlow(flow, numbers)).toThrow(/The function of .*(undefined)/);
  expect(() => runFlow(flow, numbers)).toThrow(operation === 'combine' ? /combine/ : `of ${operation} returned`);
});

test('undefined means false or no records where the function can also return a value', () => {
  const flow = pairs
    .filter((record) => record.coupon)
    .flatMap((record) => {
      if (record.n > 1) return [record.n];
    });
  expect(runFlow(flow, [{ n: 3 }, { coupon: 'a', n: 1 }, { coupon: 'b', n: 2 }])).toEqual([2]);
});

test('NaN is not summed, or written as JSON null', () => {
  expect(() => runFlow(pairs.map(() => ['k', Number.NaN]).combine(sum), numbers)).toThrow('got NaN');
  expect(() =>
    runFlow(
      pairs.map(() => ({ ratio: 1 / 0 })),
      numbers,
    ),
  ).toThrow('Infinity cannot be written as JSON, in the field ratio');
  expect(() =>
    runFlow(
      pairs.map(() => [new Date('')]),
      numbers,
    ),
  ).toThrow('Invalid Date cannot be written');
});

test('a value that is emitted under two keys is not shared by their states', () => {
  const output = [];
  const [step] = job('test')
    .read(fromText())
    .flatMap(() =>
      [100, 3]
        .map((cents) => ({ totals: [cents] }))
        .flatMap((value) => [
          ['a', value],
          ['b', value],
        ]),
    )
    .combine((a, b) => {
      a.totals[0] += b.totals[0];
      return a;
    })
    .write(toJson()).steps;
  // `runJob` has so little memory that states would be flushed before they are merged.
  const task = { params: {}, memory: 1 << 30, write: (line) => output.push(JSON.parse(line)) };
  const reducer = step.reducer(task);
  const mapper = step.mapper(task, (key, value) => reducer.reduce(key, [value]));
  mapper.map({ bytes: Buffer.from('once'), file: 'f', offset: 0 });
  mapper.finish();
  expect(output).toEqual([
    ['a', { totals: [103] }],
    ['b', { totals: [103] }],
  ]);
});

test.each([
  ['two helpers', (values) => [values.reduce((a, b) => a + b), values.toArray()]],
  ['a loop and a helper', (values) => [Math.max(...values), values.take(1).toArray()]],
  ['a helper and a loop', (values) => [values.some(() => true), [...values]]],
  ['two lazy helpers', (values) => [values.map(String), values.filter(Boolean)]],
])('reading values twice by %s is an error', (_, readTwice) => {
  for (const options of [{}, { sortBy: (value) => value }])
    expect(() =>
      runFlow(
        pairs.reduce((_, values) => readTwice(values), options),
        numbers,
      ),
    ).toThrow('read once only');
});

test('the rest of the values can be read after the first', () => {
  const flow = pairs.reduce((_, values) => [[values.next().value, ...values.take(1), values.toArray()]], {
    sortBy: (value) => value,
  });
  expect(runFlow(flow, numbers)[0]).toEqual([0, 20, [40]]);
});

test('sortBy orders a key that is sorted on disk, in several merge passes', () => {
  const records = Array.from({ length: 300 }, (_, i) => [
    'k',
    { rank: (i * 77) % 300, padding: 'x'.repeat(i % 50 ? 1 : 5000) },
  ]);
  const flow = pairs.reduce((_, values) => values.map(({ rank }) => rank), { sortBy: ({ rank }) => ['a', rank] });
  expect(runFlow(flow, records)).toEqual([...Array(300).keys()]);
  expect(() =>
    runFlow(
      pairs.reduce(() => [], { sortBy: (value) => value.missing }),
      numbers,
    ),
  ).toThrow('not undefined');
});

describe('join keys', () => {
  const csvSide = (files, key) => ({ files, format: fromCsv({ id: String, part: String }), key });
  const runJoin = (left, right, files, type) =>
    runJob(job('test').join(left, right, type).write(toJson()), files).lines;
  const byId = (record) => record.id;
  const table = 'id,part\n7,\n,x\n';

  test('an empty CSV cell matches nothing, also as part of a key', () => {
    const files = { a: table, b: table };
    expect(runJoin(csvSide('a', byId), csvSide('b', byId), files)).toEqual([
      '[{"id":"7","part":""},{"id":"7","part":""}]',
    ]);
    expect(runJoin(csvSide('a', byId), csvSide('b', byId), files, 'full')).toHaveLength(3);
    expect(runJoin(csvSide('a', Object.values), csvSide('b', Object.values), files)).toEqual([]);
  });

  test.each([
    [byId, 'differ in type: number in a, and string in b'],
    [(record) => [String(record.id)], 'differ in type: [string] in a, and string in b'],
    [(record) => record.misspelled, 'The join key of every record of a is undefined'],
  ])('keys that can never match are an error: %#', (key, message) => {
    expect(() =>
      runJoin({ files: 'a', format: fromJson(), key }, csvSide('b', byId), { a: '{"id":7}', b: table }),
    ).toThrow(message);
  });

  test('a side that matches no file is an error, and an empty file is not', () => {
    expect(() => runJoin(csvSide('a', byId), csvSide('b*', byId), { a: table }, 'left')).toThrow(
      'side b* matches no input file',
    );
    expect(runJoin(csvSide('a', byId), csvSide('b*', byId), { a: table, b: '' }, 'left')).toHaveLength(2);
  });
});
