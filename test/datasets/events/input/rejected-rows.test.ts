import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { convertEvents } from '../../../../src/datasets/events/compute/convert.ts';
import { readLines } from '../../../mapreduce/support.ts';
import { createDirectory } from '../../../support/cli.ts';
import { formatRows } from '../../../support/logs/five-columns.ts';
import { compute, plan } from '../compute.ts';
import { CLEAN_CSV, HEADER, ROWS } from './support.ts';

const BAD_LINES = '1,2,3,like,1700000000\n"stray,2,3,pv,1700000000\n=cmd,2,3,pv,-1\n"other,2,3,pv,1700000000\n1,2,3,pv';

test('rejected rows are counted and sampled, and a stray quote costs one line', async () => {
  const log = formatRows([...ROWS, ROWS[0]]) + BAD_LINES;
  const { rows, files, stage } = await compute({ log });
  expect(rows).toMatchObject({ read: 66, kept: 60, duplicate: 1, malformed: 3, unknown_behavior: 1, bad_time: 1 });
  expect(files[0].unknownWords).toEqual([['like', 1]]);
  const samples = readFileSync(join(stage, 'rejected.csv'), 'utf8').replaceAll('""', '"');
  const fields = '{"user":"=cmd","item":"2","category":"3","behavior":"pv","time":"-1"}';
  expect(samples).toContain(`bad_time,${files[0].file},${log.indexOf('=cmd')},"${fields}",unreadable_time,1\n`);
  expect(samples).toContain(`malformed,${files[0].file},${log.indexOf('"stray')},,open_quote,2\n`);
  expect(samples).toMatch(/^duplicate,.*"user":"7".*"item":"100"/m);
});

test('a file with no valid row has its own counts', async () => {
  const { files } = await compute({ good: CLEAN_CSV, invalid: '<html>\n502\n</html>\n' });
  expect(files.map(({ read, malformed }) => [read, malformed])).toEqual([
    [60, 0],
    [3, 3],
  ]);
});

test('the conversion for Hive marks rejected rows, and drops none', async () => {
  const planned = await plan({ log: `${HEADER}\n${BAD_LINES}` });
  const parts = await convertEvents({ plan: planned, files: planned.files, scratch: createDirectory() });
  expect(readLines(parts).map((line) => JSON.parse(line))).toMatchObject([
    { user: '1', name: 'like', micros: 1_700_000_000_000_000 },
    { malformed: true },
    { user: '=cmd', name: 'pv', micros: null },
    { malformed: true },
    { malformed: true },
  ]);
});

test('a few ids that are not UTF-8, and would otherwise merge, are malformed', async () => {
  const log = Buffer.from(`${CLEAN_CSV}\xe9,1,1,pv,1700000000\n\xe8,1,1,pv,1700000000\n`, 'latin1');
  expect(await compute({ log })).toMatchObject({ rows: { kept: 60, malformed: 2 }, reasons: { invalid_text: 2 } });
});

test.for([{ item_id: { id: 3 } }, { order_id: { id: 3 } }, { order_id: [3] }, { user_id: [3] }])(
  'one record with %j is malformed, and the column is still read',
  async (fields) => {
    const lines = [{ order_id: 1 }, { order_id: 2 }, { item_id: 2 }, fields].map((event) =>
      JSON.stringify({ user_id: 1, item_id: 1, order_id: 1, behavior: 'pv', ts: 1700000000, ...event }),
    );
    const { rows } = await compute({ 'log.jsonl': `${lines.join('\n')}\n` });
    expect(rows).toMatchObject({ read: 4, kept: 3, malformed: 1 });
  },
);
