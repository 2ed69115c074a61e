// Generated JSON of any structure. The model shares no code with the parser, and covers both the scanners and the plain reader.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getSlot } from '../../src/events/fields.ts';
import { decodeId } from '../../src/events/ids.ts';
import { RowReader } from '../../src/events/parse/row-reader.ts';
import { createGenericSettings } from './settings.ts';

const PATHS = {
  user: [['u'], ['c', 'id']],
  item: [
    ['p', 'lines', 'i'],
    ['p', 'i'],
  ],
  category: [['p', 'lines', 'k']],
  currency: [['params', 'cur', 's']],
  behavior: [['b']],
};
const LAYOUT = {
  format: 'json',
  paths: { ...PATHS, time: [['t']] },
  mayHaveSeveralLines: true,
  constants: {},
  sampleNames: [],
  dataStart: 0,
};
const TIME = { json: '1511544070' };

// A generated value is `{ json, text }` for a scalar, `{ members }`, `{ entries }` or `{ elements }`.
const scalars = fc.constantFrom(
  ...['a', '7', '007', '', 'é😀', 'x,y}', 'say "hi"', 'a\\b', 'line\nend', '0123456789abcdef'].map((text) => ({
    json: JSON.stringify(text),
    text,
  })),
  ...['0', '12', '-3', '1234567890', '9007199254740993', '2.5', 'true'].map((json) => ({ json, text: json })),
  { json: '" a "', text: 'a' },
  { json: '"\\u0061\\/"', text: 'a/' },
  { json: 'null', text: '' },
);
const unmappedValues = fc.jsonValue({ maxDepth: 3 }).map((value) => ({ json: JSON.stringify(value) }));

/** Some of these members in any order, among unmapped ones. A key may be repeated. */
function generateMembers(values) {
  const members = Object.entries({ ...values, x: unmappedValues, 'y"': unmappedValues }).map(([key, value]) =>
    fc.tuple(fc.constant(key), value),
  );
  const distinct = fc.tuple(...members).chain((all) => fc.shuffledSubarray(all));
  return fc.oneof({ arbitrary: distinct, weight: 9 }, fc.array(fc.oneof(...members), { maxLength: 4 }));
}

const orNull = (values) => fc.oneof({ arbitrary: values, weight: 9 }, fc.constant({ json: 'null' }));
const generateObject = (values) => generateMembers(values).map((members) => ({ members }));
const parameters = { cur: orNull(generateObject({ s: scalars })) };
const documents = generateMembers({
  u: scalars,
  b: scalars,
  c: orNull(generateObject({ id: scalars })),
  p: orNull(
    generateObject({
      i: scalars,
      lines: orNull(
        fc.array(generateObject({ i: scalars, k: scalars }), { maxLength: 2 }).map((elements) => ({ elements })),
      ),
    }),
  ),
  params: fc.oneof(
    generateObject(parameters),
    generateMembers(parameters).map((entries) => ({ entries })),
  ),
}).map((members) => ({ members: members.toSpliced(members.length >> 1, 0, ['t', TIME]) }));

function formatValue({ json, members, entries, elements }, space) {
  if (json !== undefined) return json;
  const formatPair = ([key, value]) => `${JSON.stringify(key)}:${space}${formatValue(value, space)}`;
  if (members) return `{${members.map(formatPair).join(`,${space}`)}}`;
  const toObject = ([key, value]) => ({
    members: [
      ['key', { json: JSON.stringify(key) }],
      ['value', value],
    ],
  });
  return `[${(elements ?? entries.map(toObject)).map((element) => formatValue(element, space)).join(`,${space}`)}]`;
}

/** Of a repeated key, an object keeps the last value, and a list of entries the first. */
function getValue(value, path) {
  return path.reduce(
    (parent, key) =>
      (parent?.members?.findLast(([name]) => name === key) ?? parent?.entries?.find(([name]) => name === key))?.[1],
    value,
  );
}

function computeExpectedRow(document) {
  const getText = (value, path) => getValue(value, path)?.text ?? '';
  const lines = (getValue(document, ['p', 'lines'])?.elements ?? []).map((line) => [
    getText(line, ['i']),
    getText(line, ['k']),
  ]);
  return {
    user: getText(document, ['u']) || getText(document, ['c', 'id']),
    behavior: getText(document, ['b']),
    currency: getText(document, ['params', 'cur', 's']),
    lines: lines.length > 0 ? lines : [[getText(document, ['p', 'i']), '']],
    ts: Number(TIME.json),
  };
}

test('nested JSON lines give the fields of the model, for any key order, spacing and unmapped members', async () => {
  const reader = new RowReader(createGenericSettings(LAYOUT));
  const files = fc.array(documents, { minLength: 10, maxLength: 30 });
  await fc.assert(
    fc.property(files, fc.constantFrom('', '', ' '), (fileDocuments, space) => {
      const rows = [];
      reader.open({ ...LAYOUT }, { file: 'log' });
      const text = fileDocuments.map((document) => `${formatValue(document, space)}\n`).join('');
      reader.read(Buffer.from(text), ({ batch, details }) => {
        for (let row = 0; row < batch.size; row++) {
          const { item, category, ...fields } = Object.fromEntries(
            Object.keys(PATHS).map((field) => [field, decodeId(batch.slots[getSlot(field)][row], batch.text)]),
          );
          const extraLines = (details.get(row)?.extraLines ?? []).map((line) => line.slice(0, 2));
          rows.push({ ...fields, lines: [[item, category], ...extraLines], ts: batch.ts[row] });
        }
      });
      expect(rows).toEqual(fileDocuments.map(computeExpectedRow));
    }),
    { seed: 6, numRuns: 100 },
  );
});
