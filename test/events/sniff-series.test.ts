import { expect, test } from 'vitest';
import { sniffFile } from '../../src/events/layout/sniff.ts';
import { createSniffer } from '../../src/events/layout/sniff-series.ts';
import { SOURCES } from '../../src/events/sources/built-in.ts';

const candidates = { sources: SOURCES, headerless: 'generic' };
const HEADER = 'user_id,item_id,event,timestamp\n';
const ROWS = 'u,i,view,1700000000\n'.repeat(60);

test.each([
  ['the same header', HEADER + ROWS, 15],
  ['the columns in another order', `item_id,user_id,event,timestamp\n${ROWS}`, 50],
  ['another separator', (HEADER + ROWS).replaceAll(',', ';'), 50],
  ['a title', `Export\n${HEADER}${ROWS}`, 50],
  ['damaged first rows', HEADER + 'u,i,view,1700000000,extra\n'.repeat(20) + ROWS, 30],
  ['no header', ROWS.replaceAll(',i,', ',i,c,'), 50],
])('a file with %s gets the layout that it has alone', (_, text, sampleRowCount) => {
  const sniff = createSniffer(candidates);
  sniff(Buffer.from(HEADER + ROWS), 'day=1/a.csv');
  const { layout, sampleRows } = sniff(Buffer.from(text), 'day=2/a.csv');
  expect(layout).toEqual(sniffFile(Buffer.from(text), 'day=2/a.csv', candidates).layout);
  expect(sampleRows).toHaveLength(sampleRowCount);
});
