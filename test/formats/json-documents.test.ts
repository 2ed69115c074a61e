import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonDocuments } from '../../src/formats/json-documents.ts';

function read(...blocks) {
  const found = [];
  const documents = new JsonDocuments('saved.json', (document) => found.push(document));
  for (const block of blocks) documents.push(Buffer.from(block));
  documents.end();
  return found;
}

const nested = (levels) => `{"a":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;

test('documents come out whole, however they are laid out and cut into lines', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'{}[]"\\\n\t\u2028 a灯😀') });
  const document = fc.dictionary(text, fc.oneof(text, fc.jsonValue({ maxDepth: 3 })));
  const formatted = fc.tuple(document, fc.nat(2), fc.constantFrom('', '\n', '\r\n', '\r', ' \n\n', '\n\ufeff'));
  const property = fc.property(fc.array(formatted), fc.boolean(), (parts, byLine) => {
    const file = parts.map(([value, indent, after]) => JSON.stringify(value, null, indent) + after).join('');
    const expected = parts.map(([value]) => JSON.parse(JSON.stringify(value)));
    expect(read(...(byLine ? file.split(/(?<=\n)/) : [file]))).toEqual(expected);
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

test.each([
  ['{}\n{"a": [1,\n', /saved.json, byte 3: broken JSON: the document is cut short/],
  ['{"a": "cut\n{}\n', /byte 0: broken JSON: a string is not closed/],
  ['{"a": tru}\n', /byte 0: broken JSON: Unexpected/],
  ['<html>', /expected an object/],
  [Buffer.from('{"a": "\xe9"}', 'latin1'), /not UTF-8/],
  [nested(65), /deeper than the limit of 64/],
])('%j is rejected', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('the limits are enforced before memory runs out', () => {
  expect(read(nested(64))).toHaveLength(1);
  expect(() => read(nested(4_000_000))).toThrow(/deeper than the limit/);
  expect(() => read('{"a": [\n', ...Array(17).fill(`"${'x'.repeat(1 << 20)}",\n`))).toThrow(/limit of 16 MiB/);
});
