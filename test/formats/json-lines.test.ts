import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { JsonLineParser } from '../../src/formats/json/line-parser.ts';

/** Enough repetitions for the parser to compile a reader for the lines' layouts. */
const REPETITIONS = 20;

function parseChunk(parser, text) {
  const values = [];
  parser.push(Buffer.from(text));
  for (let value = parser.nextValue(); value !== undefined; value = parser.nextValue()) values.push(value);
  return values;
}

function createTrainedParser(line, fields) {
  const parser = new JsonLineParser(fields);
  parseChunk(parser, `${line}\n`.repeat(REPETITIONS));
  return parser;
}

const text = fc.string({ unit: fc.constantFrom(...'a1"\\\n\u2028 {}é😀') });
const { value: jsonValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, true, false, 0, -1, 0.1, -12.5e-9, 1e21, 2 ** 53 - 1),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.oneof(text, fc.constant('__proto__')), tie('value'), { maxKeys: 3 }),
  ),
}));

test('any lines give what JSON.parse gives', async () => {
  const property = fc.property(
    fc.array(jsonValue),
    fc.constantFrom('\n', '\r\n', '\r', ' \n\n'),
    (values, terminator) => {
      const lines = Array(REPETITIONS)
        .fill(values.map((value) => JSON.stringify(value)))
        .flat();
      const parsed = parseChunk(new JsonLineParser(), lines.join(terminator));
      expect(parsed.map((value) => JSON.stringify(value))).toEqual(lines);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the compiled reader accepts exactly the edits of a line that JSON.parse accepts', () => {
  const line = '{"a":{"id":-10.5,"":"x\\"é"},"list":[true,null,{"k":false}],"n":0}';
  for (let index = 0; index < line.length; index++) {
    const parser = createTrainedParser(line);
    for (const replacement of ['', ...'0-.e" ,:\\}]\t'].flatMap((text) => [text, text + line[index]])) {
      const edited = line.slice(0, index) + replacement + line.slice(index + 1);
      const parseEdited = () => parseChunk(parser, `${edited}\n         \n`);
      let expected: unknown;
      try {
        expected = JSON.parse(edited);
      } catch {
        expect(parseEdited, edited).toThrow('A line is not JSON');
        continue;
      }
      expect(parseEdited(), edited).toEqual([expected]);
    }
  }
});

test('a learned layout is read without JSON.parse, with spaces after separators too', () => {
  const line = '{"a": {"b": [1, "two"]}, "c": null}';
  const parser = createTrainedParser(line);
  using parse = vi.spyOn(JSON, 'parse');
  expect(parseChunk(parser, `${line}\n         \n`)).toEqual([{ a: { b: [1, 'two'] }, c: null }]);
  expect(parse).not.toHaveBeenCalled();
});

test('only the named fields are read, and long integers are exact, before and after compilation', () => {
  const line = '{"id":1515915625000000001,"page":{"url":"/","title":"x"},"items":[{"sku":"a","n":1}],"other":{"id":1}}';
  const expected = { id: 1515915625000000001n, page: { url: '/' }, items: [{ sku: 'a' }] };
  const parser = new JsonLineParser(['id', 'page.url', 'items.sku', 'absent.field']);
  expect(parseChunk(parser, `${line}\n`.repeat(REPETITIONS))).toEqual(Array(REPETITIONS).fill(expected));
});
