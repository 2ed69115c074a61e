import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { CLEAN_CSV, getRefusal, HEADER, mapRowsToCsv } from './support.ts';

const createBinaryFile = (start) => Buffer.from(`${start}${'\0\x93'.repeat(300)}`, 'latin1');
const renameColumns = (header) => ({ log: mapRowsToCsv((row) => row, header) });

test.each([
  ['a zip archive', createBinaryFile('PK\x03\x04log.csv'), /is a zip archive\. Unpack it/],
  ['xlsx', createBinaryFile('PK\x03\x04[Content_Types].xml'), /is an Excel workbook \(xlsx\)/],
  ['xls', createBinaryFile('\xd0\xcf\x11\xe0'), /is an Excel workbook \(xls\)/],
  ['bzip2', createBinaryFile('BZh91AY&SY'), /bzip2/],
  ['a compressed tar archive', gzipSync(createBinaryFile(`${'log.csv'.padEnd(257, '\0')}ustar`)), /is a tar archive/],
  ['Avro', createBinaryFile('Obj\x01'), /Avro/],
  ['SQLite', createBinaryFile('SQLite format 3'), /SQLite/],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN_CSV}`, 'utf16le'), /is UTF-16 text/],
  ['UTF-16 without a byte-order mark', Buffer.from(CLEAN_CSV, 'utf16le'), /is UTF-16 text/],
  ['another binary format', Buffer.from(Array.from({ length: 9000 }, (_, index) => index * 131)), /not UTF-8 text/],
  ['a JSON array', '[\n{"a": 1}\n,\n{"a": 1}\n]', /one whole object on each line/],
  ['truncated gzip', gzipSync(CLEAN_CSV).subarray(0, 200), /damaged gzip/],
  ['truncated Parquet', 'PAR1 and no more than that', /as Parquet/],
  ['prose', 'Dear reader\nno events today\n', /neither a known header nor rows/],
])('a file of %s is refused with its format', async (_, log, message) => {
  expect(await getRefusal({ log })).toMatch(message);
});

test.each([
  ['a missing file', {}, { inputs: ['nope.csv'] }, /nope\.csv: no such file/],
  ['an empty directory', {}, {}, /holds no files/],
  ['an empty file', { log: '' }, {}, /log is empty/],
  ['a header alone', { log: `${HEADER}\n` }, {}, /no data rows in .*log/],
  ['a Delta table', { 'part-0.csv': CLEAN_CSV, '_delta_log/0.json': '{}' }, {}, /Delta/],
  ['an unknown header', renameColumns(['who', 'what', 'kind', 'how', 'when']), {}, /no source has the columns "who"/],
  ['a missing field', renameColumns(HEADER.with(0, 'user_key')), {}, /no column for "user"; nearest: "user_key"/],
  [
    "a misspelt column in the user's source",
    { log: CLEAN_CSV },
    {
      config: {
        sources: { shop: { columns: { user: 'user_id', item: 'itemm_id', behavior: 'behavior', time: 'ts' } } },
      },
    },
    /shop finds no column for "item" \("itemm_id"\); nearest: "item_id"/,
  ],
  ['ambiguous dates', { log: mapRowsToCsv((row) => row.with(4, '01/02/2024 10:00')) }, {}, /day-first or month-first/],
  ['spreadsheet dates', { log: mapRowsToCsv((row) => row.with(4, '45356.04')) }, {}, /spreadsheet's day numbers/],
  ['ids in exponent form', { log: mapRowsToCsv((row) => row.with(0, '1.51592E+18')) }, {}, /exponent form/],
  ['a line over the limit', { log: `${CLEAN_CSV}${'x'.repeat(2 << 20)}\n` }, {}, /longer than the limit/],
  [
    'two sources',
    { a: CLEAN_CSV, b: 'timestamp,visitorid,event,itemid\n' },
    {},
    /a is generic and .*b is retailrocket/,
  ],
  ['an unknown source', { log: CLEAN_CSV }, { source: 'constructor' }, /no source "constructor"/],
  ['an unknown zone', { log: CLEAN_CSV }, { timezone: 'Mars/Olympus' }, /--timezone takes an IANA name/],
  ['an unknown encoding', { log: CLEAN_CSV }, { config: { encoding: 'ansi' } }, /"encoding" takes a name/],
  ['a strftime pattern', { log: CLEAN_CSV }, { config: { timeFormat: '%Y-%m-%d' } }, /"timeFormat" takes/],
  ['an invalid day', { log: CLEAN_CSV }, { from: '2023-02-30' }, /--from takes a day/],
  ['an empty window', { log: CLEAN_CSV }, { from: '2023-02-02', to: '2023-02-01' }, /window is empty/],
])('%s is refused with its cause', async (_, files, options, message) => {
  expect(await getRefusal(files, options)).toMatch(message);
});
