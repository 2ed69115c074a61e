import { expect, test } from 'vitest';
import { compute } from '../compute.ts';
import { formatDateTime, getExpectedTables, getRefusal, HEADER, mapRowsToCsv, ROWS } from './support.ts';

/** The log with each time rewritten by `replacement`, in which $1 to $7 are century, year, month, day, hour, minute and second. */
const formatLog = (replacement, header = HEADER) =>
  mapRowsToCsv(
    (row) => row.with(4, formatDateTime(row[4]).replace(/(..)(..)-(..)-(..) (..):(..):(..)/, replacement)),
    header,
  );

test.each([
  ['dd/MMM/yyyy:HH:mm:ss xx', '$4/Nov/$1$2:$5:$6:$7 +0000'],
  ['yyyyMMddHHmmss', '$1$2$3$4$5$6$7'],
  ["yyyy-MM-dd HH:mm:ss xx 'UTC'", '$1$2-$3-$4 $5:$6:$7 +0000 UTC'],
  ['MMM dd, yyyy HH:mm:ss', '"Nov $4, $1$2 $5:$6:$7"'],
  ['MM/dd/yy HH:mm:ss', '$3/$4/$2 $5:$6:$7'],
  ['month-first', '$3/$4/$1$2 $5:$6:$7'],
])('times that need timeFormat %s are refused without it', async (timeFormat, replacement) => {
  const log = formatLog(replacement);
  expect(await getRefusal({ log })).toMatch(/"timeFormat"/);
  expect((await compute({ log }, { config: { timeFormat } })).tables).toEqual(getExpectedTables());
});

test.each(['$1$2-$3-$4,$5:$6:$7', '$4.$3.$1$2,$5:$6'])(
  'a date column and a time column are joined: %s',
  async (replacement) => {
    const log = formatLog(replacement, [...HEADER.with(4, 'date'), 'time']);
    expect((await compute({ log })).tables).toEqual(getExpectedTables());
  },
);

test('inputTimezone is the zone of times without an offset, and days stay in the zone of the run', async () => {
  const { tables } = await compute(
    { log: formatLog('$&') },
    { timezone: 'Asia/Tokyo', config: { inputTimezone: 'UTC' } },
  );
  expect(tables).toEqual(getExpectedTables(ROWS, { timezone: 'Asia/Tokyo' }));
});
