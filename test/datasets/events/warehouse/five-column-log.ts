// A synthetic five-column log with unusual ids and a row of each rejected status.
import { gzipSync } from 'node:zlib';
import { randomFraction } from '../../../../src/events/synthetic/random.ts';
import { CLOCK_CHANGE, SQL_LIKE_NAME } from './wide-log.ts';

const USERS = [
  '7',
  '007',
  '9007199254740992',
  '9007199254740993',
  '=1+1',
  "'x",
  'a b',
  'a\\b',
  '用户',
  'a\u2028b',
  'null',
  '7.0',
  '#1',
];
const CATEGORIES = ['', '', '10', '9', '2053013552326770905', '2053013552326770906', '\uFF5E', '😀', '@home', 'None'];

const EVENT_NAMES = ['pv', 'pv', 'pv', 'PV', 'View', 'cart', 'FAV', 'Buy', SQL_LIKE_NAME];

const EDGE_CASE_LINES = [
  ...['', ' \t', ',,,,', ' , , , , ', ',,,,,,,,'],
  ...['1,2,3,pv', `1,2,3,pv,${CLOCK_CHANGE},`, `1,,3,pv,${CLOCK_CHANGE}`],
  ...['', 'NULL', '\\N'].map((userId) => `${userId},2,3,pv,${CLOCK_CHANGE}`),
  ...['Scroll', 'carts', ''].map((name) => `1,2,3,${name},${CLOCK_CHANGE}`),
  ...['', 'soon', '-5', '946684799', '9999999999'].map((time) => `1,2,3,pv,${time}`),
  ...['946684800', '0946684800', '1262089060'].map((time) => `1,2,3,pv,${time}`),
];

const CONVERTED_LINES = ['1,2', `1\u0001,2,3,pv,${CLOCK_CHANGE}`, `1,2,3\u007f,pv,${CLOCK_CHANGE}`];

export const fiveColumnConfig = {
  timezone: 'America/St_Johns',
  from: '2006-10-26',
  to: '2006-10-31',
  behaviors: { [SQL_LIKE_NAME]: 'buy' },
  ignored: ['scroll'],
};

/** Plain files, two of them gzipped and identical, and a file with a header. Rows repeat within and between them. */
export function createFiveColumnFiles() {
  const rows = Array.from({ length: 1500 }, (_, row) => {
    const pick = (choices, draw) => choices[Math.floor(randomFraction(row, draw) * choices.length)];
    const user = row % 3 === 0 ? pick(USERS, 0) : `u${Math.floor(300 * randomFraction(row, 0))}`;
    const maxOffset = pick([2, 4000, 300_000, 300_000], 1);
    const time = CLOCK_CHANGE + Math.round(maxOffset * (2 * randomFraction(row, 2) - 1));
    return [user, pick(['1', '01', '1.00', 'item', 'N/A'], 3), pick(CATEGORIES, 4), pick(EVENT_NAMES, 5), time];
  });
  const duplicates = rows.slice(0, 200).map((row, index) => row.with(2, CATEGORIES[index % CATEGORIES.length]));
  const gzipped = gzipSync(rows.slice(1000, 1300).join('\n'));
  return {
    'plain/a b.csv': `\uFEFF${[...rows.slice(0, 1000), ...EDGE_CASE_LINES, ...duplicates].join('\r\n')}\r\n`,
    'plain/gzipped.csv.gz': gzipped,
    'plain/gzipped again.csv.gz': gzipped,
    'header/titled.csv': ['user_id,item_id,category_id,behavior,ts', ...rows.slice(1250), ...CONVERTED_LINES, ''].join(
      '\n',
    ),
  };
}
