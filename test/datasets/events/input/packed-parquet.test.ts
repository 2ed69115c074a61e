import { join } from 'node:path';
import { expect, test } from 'vitest';
import { convertEvents } from '../../../../src/datasets/events/compute/convert.ts';
import { createLocalRunner } from '../../../../src/mapreduce/local/runner.ts';
import { readLines } from '../../../mapreduce/support.ts';
import { createDirectory } from '../../../support/cli.ts';
import { compute } from '../compute.ts';
import { exportQuery } from './support.ts';

/** Three batches of integers, with a few rows of each status. */
const LOG_QUERY = `select
    case n when 3 then null when 4 then 0 when 5 then 999999999 else n % 70 end as user_id,
    case n when 2500 then null else n % 1000 end::smallint as item_id,
    nullif(n % 9, 0)::integer as category_id,
    case n when 4100 then 'poke' else ['pv', 'View', 'cart', 'buy', 'pv'][n % 5 + 1] end as behavior,
    case n when 7 then null when 8 then -5 when 9 then 0 when 10 then 2147483647 else 1700000000 + 60 * n end as ts
  from (select range as n from range(5000) union all select 4999)`;

/** All that a run makes of a query's rows, saved in that format. */
async function readAs(format, query) {
  const runner = createLocalRunner({ threads: 2, splitBytes: 30_000 });
  const { plan, tables, rows, stage } = await compute({ log: await exportQuery(query, { format }) }, { runner });
  const converted = readLines(await convertEvents({ plan, files: plan.files, scratch: createDirectory() }));
  // A working copy has its own positions, and its own text for an unreadable time.
  const samples = readLines([join(stage, 'rejected.csv')]).map((line) =>
    line.replace(/,[^,]*,\d*,/, ',').replace(/""time"":""[^"]*""(?=.*unreadable_time)/, ''),
  );
  const isPacked = plan.files[0].layout.packedNames !== undefined;
  return { isPacked, tables, rows, converted: converted.join('\n'), samples: samples.sort() };
}

test.each([
  ['five columns', LOG_QUERY],
  ['no category', `select * exclude (category_id) from (${LOG_QUERY})`],
])('Parquet of integers is packed, and reads as its text does: %s', async (_, query) => {
  const parquet = await readAs('parquet', `select ts, 'x' as extra, * exclude (ts) from (${query})`);
  expect(parquet).toEqual({ ...(await readAs('csv', query)), isPacked: true });
  expect(parquet.rows).toMatchObject({ read: 5001, anonymous: 1, unknown_behavior: 1, bad_time: 4, duplicate: 1 });
});

test.each([
  ['user_id', '1000000000'],
  ['user_id', '9007199254740993'],
  ['item_id', '-1'],
  ['ts', '1700000000999'],
  ['behavior', "' buy'"],
])('a late %s of %s makes the whole file text', async (column, value) => {
  const query = `select * replace (if(ts = 1700299880, ${value}, ${column}) as ${column}) from (${LOG_QUERY})`;
  expect(await readAs('parquet', query)).toEqual({ ...(await readAs('csv', query)), isPacked: false });
});
