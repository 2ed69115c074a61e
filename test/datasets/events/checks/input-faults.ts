// Faults in a run's input and in its first eight tables: the check, the run, and the expected detail.
import { appendFileSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect } from 'vitest';
import { createDirectory } from '../../../support/cli.ts';
import { generateShopLog } from '../../../support/shop.ts';
import { computeTables, corruptRun, EXPORT_CONFIG, generateExport, generateLines, runGate } from './support.ts';

export const GOOD = generateShopLog();
export const SMALL_LAST_DAY = { 'a.csv': GOOD + generateShopLog({ users: 2, days: 1, firstDay: 4 }) };
export const good = await computeTables({ 'a.csv': GOOD });

const corruptFile = (...edit) => corruptRun(good, ...edit);
export const views = (count, ts = 1_709_290_000) => generateLines(count, (index) => `${index},9,1,pv,${ts}`);
export const guests = (count) => generateLines(count, () => ',2,3,pv,1709290000');

/** Forty files, each with two good rows and eight copies of `line`, which is within `alwaysAllowedRows`. */
function createSmallFiles(line) {
  const header = 'user_id,item_id,category_id,behavior,ts\n';
  const formatFile = (user) =>
    `${header}${user},1,1,pv,1709290000\n${user},1,1,buy,1709290001\n${generateLines(8, () => line)}`;
  return Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`${index}.csv`, formatFile(index)]));
}

/** An export beside a copy in which `count` purchases have another price. */
export function computeCorrectedExport(count) {
  let index = 0;
  const corrected = generateExport().replaceAll('10.25,2', (cells) => (index++ < count ? '9.25,2' : cells));
  return computeTables({ 'original.csv': generateExport(), 'corrected.csv': corrected }, EXPORT_CONFIG);
}

export const INPUT_FAULTS = [
  ['tables_present', () => corruptFile('hourly.csv', /^hour/, 'Hour'), 'hourly.csv does not start with the header'],
  ['tables_present', () => corruptFile('daily.csv', /\n$/, ''), 'daily.csv, line 5'],
  ['tables_present', () => corruptFile('users.csv', /\n$/, ''), 'users.csv is truncated'],
  ['tables_present', () => corruptFile('users.csv', /\n7,\d+/, '\n7,NaN'), 'users.csv, line'],
  ['files_accounted_for', () => corruptFile('accounting.json', /a\.csv/, 'b.csv'), 'a.csv'],
  [
    'input_unchanged',
    async () => {
      const staged = await computeTables({ 'a.csv': GOOD });
      appendFileSync(staged.plan.files[0].path, views(1));
      return staged;
    },
    'a.csv changed',
  ],
  [
    'input_unchanged',
    async () => {
      const source = join(createDirectory({ 'a.csv': GOOD }), 'a.csv');
      const connection = await (await DuckDBInstance.create()).connect();
      await connection.run(
        `copy (from read_csv('${source}', names = [user_id, item_id, category_id, behavior, ts])) to '${source}.parquet'`,
      );
      const staged = await computeTables({ 'a.parquet': readFileSync(`${source}.parquet`) });
      expect((await runGate(staged)).input_unchanged.status).toBe('passed');
      utimesSync(staged.plan.files[0].name, 1, 1);
      return staged;
    },
    'a.parquet changed',
  ],
  ['something_kept', () => computeTables({ 'a.csv': GOOD }, { from: '2024-06-01' }), 'outside_window'],
  [
    'inferred_window_fits',
    () => computeTables({ 'a.csv': views(100_000, 1_511_700_000) + views(1100) }),
    '--source generic',
  ],
  ['expected_rows', () => computeTables({ 'a.csv': GOOD }, { gate: { expectedRows: 7 } }), 'gate.expectedRows'],
  [
    'expected_users',
    () => computeTables({ 'a.csv': GOOD }, { gate: { expectedUsers: { min: 13 } } }),
    'gate.expectedUsers',
  ],
  ['no_missing_days', () => computeTables({ 'a.csv': GOOD + generateShopLog({ firstDay: 5 }) }), '2024-03-05'],
  ['no_missing_days', () => computeTables({ 'a.csv': GOOD }, { to: '2024-03-06' }), '2024-03-05, 2024-03-06'],
  [
    'rows_readable',
    () => computeTables({ 'year.csv': views(5000), 'night.csv': GOOD + generateLines(11, () => '1,2,3,pv,soon') }),
    'night.csv has 0 malformed and 11',
  ],
  [
    'behaviors_known',
    () => computeTables({ 'a.csv': GOOD + generateLines(11, (index) => `${index},2,3,basket,1709290000`) }),
    /"basket" \(11 rows\).*behaviors:.*ignored:/,
  ],
  [
    'rows_readable',
    () => computeTables(createSmallFiles('1,2,3,pv,soon')),
    /0\.csv has 0 malformed and 8 .* and 35 more\. For 320 rows \(unreadable time\), set `timeFormat`/,
  ],
  ['behaviors_known', () => computeTables(createSmallFiles('1,2,3,basket,1709290000')), '"basket" (320 rows)'],
  [
    'behaviors_known',
    () => computeTables({ 'a.csv': `${views(5000)}1,2,3,paid,1709290000\n` }),
    /"paid" \(1 row\).*pv, cart, fav, buy, refund, other.*"\*": other/,
  ],
  [
    'behaviors_readable',
    () => computeTables({ 'a.csv': `${views(500)}1,2,3,buy,1709290000\n1,2,3,buy,soon\n` }),
    /1 of 2 buy rows.*timeFormat/,
  ],
  [
    'behaviors_readable',
    () => computeTables({ 'a.csv': `${views(500)}1,2,Home, Garden,buy,1709290000\n` }),
    /1 of 1 buy row\..*wrong number of fields/,
  ],
  [
    'users_identified',
    () => computeTables({ 'a.csv': views(5000), 'b.csv': views(4) + guests(96) }),
    '96 of 100 rows in',
  ],
  ['few_anonymous', () => computeTables({ 'a.csv': views(49) + guests(51) }), 'map `anonymous`'],
  ['few_anonymous', () => computeTables(createSmallFiles(',2,3,pv,1709290000')), '8 of 10 rows in'],
  [
    'event_copies_agree',
    () => computeCorrectedExport(11),
    /"e\d+" in \S+(original|corrected)\.csv and \S+(original|corrected)\.csv/,
  ],
  ['segments_match_users', () => corruptFile('segments.csv', /(\nbrowser,\d+),\d+/, '$1,99'), 'avg_events'],
  ['segments_match_users', () => corruptFile('segments.csv', /(\nbrowser,\d+),\d+/, '$1,1'), 'avg_events of browser'],
  ['times_in_range', () => corruptFile('hourly.csv', /\n12,/, '\n24,'), 'the hour 24'],
  [
    'times_in_range',
    () => ({ ...good, plan: { ...good.plan, settings: { ...good.plan.settings, to: '2024-03-03' } } }),
    '2024-03-04',
  ],
  ['user_rows_possible', () => corruptFile('users.csv', /(\n1,.*),,,browser/, '$1,5,5,browser'), 'for 1.'],
  ['user_rows_possible', () => corruptFile('users.csv', /(\n4,(?:\d+,){4})(\d+),(\d+)/, '$1$3,$2'), 'for 4.'],
  ['ratios_exact', () => corruptFile('reach.csv', /1\.0000/, '0.9999'), 'share of pv'],
  ['ratios_exact', () => corruptFile('categories.csv', /0\.\d{6}/, '0.999999'), 'conversion of'],
  ['users_unique', () => corruptFile('users.csv', /\n7,/, '\n11,'), 'for 11.'],
  ['keys_unique', () => corruptFile('categories.csv', /\n2,/, '\n1,'), 'categories.csv repeats 1'],
  ['few_duplicates', () => computeTables({ 'a.csv': GOOD, 'b.csv': GOOD }), 'overlap'],
  ['rows_add_up', () => corruptFile('accounting.json', /"duplicate": ?0/, '"duplicate": 1'), 'lost'],
  ['file_rows_add_up', () => corruptFile('accounting.json', /"valid": ?\d+/, '"valid": 1'), 'a.csv'],
  ['event_totals_agree', () => corruptFile('hourly.csv', /\n1,\d+/, '\n1,999'), /^pv: .* in hourly\.csv/],
  ['event_totals_agree', () => corruptFile('users.csv', /\n1,.*/, ''), 'in users.csv'],
  ['categories_within_totals', () => corruptFile('categories.csv', /\n1,\d+/, '\n1,999'), 'pv:'],
  ['categories_within_totals', () => corruptFile('categories.csv', /\n.*/s, '\n'), 'pv: 0 in categories.csv'],
  ['segments_match_users', () => corruptFile('segments.csv', /\.\d\d\n$/, '.99\n'), 'avg_buys of'],
  ['user_totals_agree', () => corruptFile('reach.csv', /(\ncart,\d+),\d+/, '$1,1'), 'users with a cart'],
  [
    'retention_matches_dau',
    () => corruptFile('retention.csv', /2024-03-01,2,\d+/, '2024-03-01,2,1'),
    'users on 2024-03-03',
  ],
  ['segments_match_users', () => corruptFile('users.csv', /browser/, 'buyer'), 'browser'],
  ['funnel_narrows', () => corruptFile('funnel.csv', /bought,\d+/, 'bought,9'), 'more users'],
  ['funnel_narrows', () => corruptFile('funnel.csv', /interested.*\n/, ''), 'missing'],
  ['days_possible', () => corruptFile('daily.csv', /\d+\n$/, '99\n'), '99 buyers'],
  ['views_exceed_purchases', () => computeTables({ 'a.csv': GOOD.replaceAll('pv', 'buy') }), 'mapped wrongly'],
  [
    'no_small_days',
    () => computeTables(SMALL_LAST_DAY, {}, { startedAt: Date.UTC(2024, 2, 6, 3) / 1000 }),
    '2024-03-05 (3, usually',
  ],
  [
    'no_small_days',
    () => computeTables({ ...SMALL_LAST_DAY, 'b.csv': generateShopLog({ firstDay: 5 }) }),
    '2024-03-05 (3, usually',
  ],
  ['volume_holds_up', () => computeTables({ 'a.csv': generateShopLog({ users: 3 }) }), 'previous run'],
  ['days_hold_up', () => computeTables({ 'a.csv': generateShopLog({ days: 3 }) }), 'fewer days'],
];
