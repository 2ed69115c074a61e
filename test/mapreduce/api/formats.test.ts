import * as fc from 'fast-check';
import { fromCsv, fromEvents, fromJson, fromText, job, optional, toCsv, toJson, toTsv } from 'millrace';
import { runJob } from 'millrace/testing';
import { expect, test } from 'vitest';

const readRecords = (format, input, options) =>
  runJob(job('test').read(format).write(toJson()), input, options).lines.map((line) => JSON.parse(line));
const writeRecords = (format, records) =>
  runJob(
    job('test')
      .read(fromText())
      .flatMap(() => records)
      .write(format),
    'once',
  ).lines;

test('text is split at LF, CRLF and CR only, and loses its byte-order mark', () => {
  expect(readRecords(fromText(), '\ufeffa\r\n\nb\u2028c\r\ufeffd')).toEqual(['a', '', 'b\u2028c', '\ufeffd']);
});

test('text in another encoding is rejected with its offset, unless the job allows for it', () => {
  const lines = (options) => {
    const found = [];
    fromText(options)
      .open((line) => found.push(line))
      .map({ bytes: Buffer.from('ok\ncaf\xe9\n', 'latin1'), file: 'f', offset: 50 });
    return found;
  };
  expect(lines).toThrow(
    expect.objectContaining({ offset: 53, cause: expect.objectContaining({ name: 'InputError' }) }),
  );
  expect(lines({ encoding: 'latin1' })).toEqual(['ok', 'café']);
  expect(lines({ replaceInvalid: true })).toEqual(['ok', 'caf\ufffd']);
});

test('JSON lines skip blank lines and reject invalid ones', () => {
  expect(readRecords(fromJson(), '1\n \n{"a":"\\n"}')).toEqual([1, { a: '\n' }]);
  expect(() => readRecords(fromJson(), '{"a"')).toThrow('A line is not JSON');
});

test('quoted CSV is read back cell for cell', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', ',', ';', '"', '\n', '\r', ' ', '😀'), maxLength: 5 });
  const rows = fc.array(fc.record({ a: cell, b: cell }), { minLength: 1 });
  const property = fc.property(
    rows,
    fc.constantFrom(',', ';'),
    fc.constantFrom('\n', '\r\n'),
    (rows, delimiter, rowDelimiter) => {
      const quoteCell = (cell = '') => (/[,;"\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
      const file = (header) =>
        [header, ...rows.map((row) => header.map((name) => quoteCell(row[name])))]
          .map((cells) => cells.join(delimiter))
          .join(rowDelimiter);
      const files = { one: file(['a', 'b']), two: file(['b', 'unused', 'a']) };
      expect(readRecords(fromCsv({ a: String, b: String }, { separator: delimiter }), files)).toEqual([
        ...rows,
        ...rows,
      ]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('CSV cells are converted, with or without a header, whole or split', () => {
  const columns = { n: Number, ok: Boolean, id: BigInt };
  const rows = '1.5,false,7\n-2,TRUE,8\n';
  const expected = [
    { n: 1.5, ok: false, id: 7 },
    { n: -2, ok: true, id: 8 },
  ];
  expect(readRecords(fromCsv(columns, { header: false }), rows)).toEqual(expected);
  expect(readRecords(fromCsv(columns, { splittable: true }), `\ufeffn,ok,id\n${rows}`)).toEqual(expected);
});

test.each([
  ['b\n1', {}, 'header with one each of these columns: a'],
  ['a,a\n1,2', {}, 'header with one each'],
  ['b,a\n1,2', { splittable: true }, 'header with exactly these columns'],
  ['a,b\n1', {}, 'Expected 2 CSV cells, and got 1'],
  ['a,b\n,1', {}, 'The column a takes a number, not ""'],
  ['a\n9007199254740993', {}, 'cannot hold exactly'],
  ['a\n"1"2', {}, 'has text after its closing quote'],
  ['a\n"1\n', {}, 'input ends inside a quoted CSV cell'],
  ['a\n"1\n2\n3\n4\n', { maxLineBytes: 5 }, 'still open after 5 bytes'],
  ['a\n"1\n"', { splittable: true }, 'not splittable'],
])('the CSV %j is rejected', (text, options, message) => {
  expect(() => readRecords(fromCsv({ a: Number }, options), text)).toThrow(message);
});

test("events are typed, with their day in the run's zone", () => {
  expect(readRecords(fromEvents(), '007,5,,buy,1511539200', { params: { timezone: 'Asia/Shanghai' } })).toMatchObject([
    { user: '007', item: '5', category: '', behavior: 'buy', ts: 1511539200, day: '2017-11-25' },
  ]);
  expect(() => readRecords(fromEvents(), 'user,item,category,behavior,ts')).toThrow('not a clean event');
});

test('outputs keep any text inside its cell, and formulas inert', () => {
  expect(writeRecords(toTsv(), [['a\tb\n\\', null, 2, { c: 1 }]])).toEqual(['a\\tb\\n\\\\\t\t2\t{"c":1}']);
  expect(writeRecords(toCsv(['x', 'y']), [{ y: '=1+1', x: 'a,"b"' }, [-1, new Date(0)]])).toEqual([
    'x,y',
    `"a,""b""",'=1+1`,
    '-1,1970-01-01T00:00:00.000Z',
  ]);
  expect(writeRecords(toJson(), [{ id: 2n ** 63n, tags: new Set(['a']), by: new Map([['k', 1]]) }])).toEqual([
    '{"id":9223372036854775808,"tags":["a"],"by":{"k":1}}',
  ]);
  expect(() => writeRecords(toCsv(['x']), [{ y: 1 }])).toThrow('A record has no x');
});

test('text survives toCsv then fromCsv', async () => {
  const text = fc.string({ unit: fc.constantFrom(...`a1,"'=-+@\t é`) });
  const property = fc.property(fc.array(fc.record({ a: text, '-b': text }), { minLength: 1 }), (rows) => {
    expect(readRecords(fromCsv({ a: String, '-b': String }), writeRecords(toCsv(['a', '-b']), rows))).toEqual(rows);
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});

test('CSV numbers equal those of Number', async () => {
  const decimals = await fc.sample(fc.stringMatching(/^-?\d{1,9}(\.\d{1,9})?$/), { seed: 3, numRuns: 500 });
  const cells = [...decimals, '1e3', '.5', '5.', '+7', ' 8 ', '"9.5"'];
  const values = readRecords(fromCsv({ n: Number }), ['n', ...cells]).map(({ n }) => n);
  expect(values).toEqual(cells.map((cell) => Number(cell.replaceAll('"', '')) + 0));
});

test('an optional column is null if its cell is empty or the header lacks it', () => {
  const columns = { id: String, price: optional(Number), time: optional(Date), note: optional(String) };
  expect(readRecords(fromCsv(columns), 'id,price,time\n1,2.5,2026-05-31\n2,,\n')).toEqual([
    { id: '1', price: 2.5, time: '2026-05-31T00:00:00.000Z', note: null },
    { id: '2', price: null, time: null, note: null },
  ]);
  expect(() => readRecords(fromCsv(columns), 'id,price\n1,free')).toThrow(
    'The column price takes a number, not "free"',
  );
  expect(() => readRecords(fromCsv({ id: BigInt }), 'id,x\n,1')).toThrow('The column id takes an integer');
});

test.each([
  ['2024-02-29', '2024-02-29T00:00:00.000Z'],
  ['2024-02-29T23:59:59Z', '2024-02-29T23:59:59.000Z'],
  ['2026-12-31T01:02:03.456Z', '2026-12-31T01:02:03.456Z'],
  ['0099-01-01T00:00:00Z', '0099-01-01T00:00:00.000Z'],
  ['2026-05-31 14:30', '2026-05-31T14:30:00.000Z'],
  ['2026-05-31T14:30:05.123456Z', '2026-05-31T14:30:05.123Z'],
  ['2026-05-31 14:30:05+02', '2026-05-31T12:30:05.000Z'],
  ['2026-05-31T14:30:05-0330', '2026-05-31T18:00:05.000Z'],
])('the date %s is %s', (cell, expected) => {
  expect(readRecords(fromCsv({ time: Date }), ['time', cell])).toEqual([{ time: expected }]);
});

test.each([
  '2026-02-29',
  '2026-13-01',
  '2026-04-31T00:00:00Z',
  '2026-13-01T00:00:00Z',
  '2026-01-01T00:60:00.000Z',
  '05/06/2026',
  '1700000000',
  '2026-05-31T25:00',
  '""',
])('%s is not a date', (cell) => {
  expect(() => readRecords(fromCsv({ time: Date }), ['time', cell])).toThrow('The column time takes an ISO 8601 date');
});

test('a separator may have several bytes', () => {
  for (const separator of ['||', '§', '\t', ' '])
    expect(
      readRecords(
        fromCsv({ b: String, c: String }, { separator }),
        ['a,b,c', '1,"x",', '¢,,y|z'].map((line) => line.replaceAll(',', separator)),
      ),
    ).toEqual([
      { b: 'x', c: '' },
      { b: '', c: 'y|z' },
    ]);
});

test('a CSV or JSON error has the byte offset of its line, in any encoding', () => {
  const mapText = (format, text) => () =>
    format.open(() => {}).map({ bytes: Buffer.from(text, 'latin1'), file: 'f', offset: 0 });
  expect(mapText(fromCsv({ a: Number }, { encoding: 'latin1' }), 'a,é\r\n1,é\nx,é\n2,é\n')).toThrow(
    expect.objectContaining({ offset: 9 }),
  );
  expect(mapText(fromJson(), '\xef\xbb\xbf1\n\n{\n2')).toThrow(expect.objectContaining({ offset: 6 }));
});

test('a JSON integer beyond 2^53 keeps its digits', () => {
  const flow = job('test')
    .read(fromJson())
    .map(({ id }) => [typeof id, id]);
  expect(runJob(flow.write(toJson()), ['{"id":1515915625000000001}', '{"id":1e18}']).lines).toEqual([
    '["bigint",1515915625000000001]',
    '["number",1000000000000000000]',
  ]);
});
