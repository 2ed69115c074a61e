import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SLOT_COUNT } from '../../src/events/fields.ts';
import { decodeId } from '../../src/events/ids.ts';
import { RowReader } from '../../src/events/parse/row-reader.ts';
import { createDelimitedLayout, createGenericSettings, FIVE_COLUMN_LAYOUT } from './settings.ts';

const JSON_LAYOUT = {
  format: 'json',
  paths: { user: [['u']], item: [['i']], category: [['c']], behavior: [['b']], time: [['t']], price: [['p']] },
  constants: {},
  sampleNames: [],
  dataStart: 0,
};

const NESTED_LAYOUT = {
  ...JSON_LAYOUT,
  paths: {
    user: [['u'], ['c', 'id']],
    item: [
      ['p', 'lines', 'i'],
      ['p', 'i'],
    ],
    price: [
      ['p', 'lines', 'p'],
      ['p', 'p'],
    ],
    currency: [['params', 'cur', 's']],
    behavior: [['b']],
    time: [['t']],
  },
  mayHaveSeveralLines: true,
};
const TWO_COLUMN_LAYOUT = createDelimitedLayout(',', 4, { user: 0, behavior: 1, time: 2, date: 3 });

/** A layout, a line that gives the scanners its shape, and the line to damage if that is another. */
const SAMPLES = [
  [FIVE_COLUMN_LAYOUT, 'u1,7,a,pv,1511544070', '"12","","é, b","pv",1511544070'],
  [
    createDelimitedLayout('|', 4, { time: 0, behavior: 1, item: 2, user: 3 }),
    '1511544070|pv|a|u',
    '1511544070|pv|"|a"|"007"',
  ],
  [NESTED_LAYOUT, '{"u":"","c":{"id":7,"x":[1.5e3,{"y":"\\u00e9\\n"},true]},"b":"é","t":1511544070,"p":{"i":"a"}}'],
  [NESTED_LAYOUT, '{"p": {"p": 9, "lines": [{"i": 12, "p": -0.50}], "i": "x"}, "u": null, "t": "2017-11-26 01:00"}'],
  [NESTED_LAYOUT, '{"params":[{"key":"a","value":{}},{"key":"cur","value":{"s":"EUR"}}],"t":"26.11.2017","u":1}'],
  [{ ...JSON_LAYOUT, paths: { ...JSON_LAYOUT.paths, date: [['d']] } }, '{"u":1,"d":"2017-11-26","t":"01:00:02"}'],
  [TWO_COLUMN_LAYOUT, 'u1,pv,01:00:02.5,2017-11-26'],
  [TWO_COLUMN_LAYOUT, 'u1,pv,"1:00 PM",26 Nov 2017'],
  [FIVE_COLUMN_LAYOUT, '1,2,3,pv,26.11.2017 01:00'],
  [FIVE_COLUMN_LAYOUT, '123456,7654321,42,cart,1511544070'],
  [FIVE_COLUMN_LAYOUT, '123456789,76543210,10,pv,1511544070'],
  [FIVE_COLUMN_LAYOUT, '"u1", "123456789", "é, b", "pv", "1511544070123"'],
  [
    createDelimitedLayout(';', 7, { user: 6, item: 2, behavior: 1, time: 0, amount: 5 }),
    '2019-10-01 00:00:00 UTC;view;44600062;"a;b";;35,79;2103807459595387724',
  ],
  [
    createDelimitedLayout('\t', 6, { user: 0, item: 1, category: 2, behavior: 3, time: 4, order: 5 }),
    'a b\t0\t\tbuy\t2024-03-31T02:30:00.25\tx',
  ],
  [JSON_LAYOUT, '{"u": "543462", "i":1715, "c": "x y", "b": "pv", "t": "2017-11-26T01:00:00Z"}'],
  [JSON_LAYOUT, '{"t":1511544070,"u":"a","b":"fav","c":null,"i":12,"p":10.25}'],
];

const readers = new Map();

function readRows(lines, layout) {
  const rows = [];
  const createReader = () => new RowReader(createGenericSettings(layout, { timezone: 'Europe/Berlin' }));
  const reader = readers.getOrInsertComputed(layout, createReader);
  // Another layout object resets the scanners.
  reader.open({ ...layout }, { file: 'log' });
  reader.read(Buffer.from(lines.map((line) => `${line}\n`).join('')), ({ batch, details }) => {
    for (let row = 0; row < batch.size; row++) {
      const texts = Array.from({ length: SLOT_COUNT }, (_, slot) => decodeId(batch.slots[slot][row], batch.text));
      // A JSON number's trailing zeros have no meaning.
      const cells = texts.map((text) =>
        layout.format === 'json' ? text.replace(/^(\d+\.\d*?)0+$/, '$1').replace(/\.$/, '') : text,
      );
      // One id must have one code, however it was read.
      rows.push(
        details.get(row)?.malformed ?? [
          ...cells,
          details.get(row)?.extraLines,
          batch.ts[row],
          batch.fraction[row],
          batch.user[row] < 0,
        ],
      );
    }
  });
  expect(reader.countRows()).toBe(rows.length);
  return rows;
}

const INSERTIONS = ['', '99', '""', ...'09ae ,;\t"\\{}[]-.:\0\x7fé\uFEFF'];
const edits = fc.array(fc.tuple(fc.nat(100), fc.nat(2), fc.constantFrom(...INSERTIONS)), {
  minLength: 1,
  maxLength: 3,
});

test.each(SAMPLES)(
  'the scanners read a damaged line as the plain reader does: %#',
  async (layout, sample, original = sample) => {
    await fc.assert(
      fc.property(edits, (changes) => {
        const line = changes.reduce(
          (text, [index, cutCount, insertion]) =>
            text.slice(0, index % text.length) + insertion + text.slice((index % text.length) + cutCount),
          original,
        );
        // The first line always goes to the plain reader, and shows the scanners the shape of those that follow.
        const [alone] = readRows([line], layout);
        expect(readRows([sample, line], layout)[1]).toEqual(alone);
      }),
      { seed: 4, numRuns: 700 },
    );
  },
);

test.each(['01511544070', '0511544070', '2017-11-26'])('a time written as the JSON literal %s is invalid', (time) => {
  const [layout, sample] = SAMPLES.at(-1);
  expect(readRows([sample, sample.replace('1511544070', time)], layout)[1]).toBe('invalid_json');
});
