import { readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Grouper } from '../../src/events/group/grouper.ts';
import { Partitioner } from '../../src/events/group/partitioner.ts';
import { decodeId } from '../../src/events/ids.ts';
import { ALL_BEHAVIORS, BEHAVIORS } from '../../src/events/model.ts';
import { EventParser } from '../../src/events/parse/parser.ts';
import { createSchema } from '../../src/events/schema.ts';
import { createDirectory } from '../support/cli.ts';
import { formatRows, generateFiveColumnRows } from '../support/logs/five-columns.ts';
import { classifyRows } from '../support/model/five-columns.ts';
import { createGenericSettings, FIVE_COLUMN_LAYOUT, STARTED_AT } from './settings.ts';

const scratch = createDirectory();

/** With `pageFormat: 'mixed'`, every other block is written to wide pages. */
function groupRows(rows, { memory, deduplicate, pageFormat }) {
  const settings = createGenericSettings(FIVE_COLUMN_LAYOUT, { deduplicate });
  const schema = createSchema(settings, []);
  const pages = [];
  const partitioner = new Partitioner(schema, 1, memory, (_, page) => pages.push(page.slice()));
  const parser = new EventParser(settings, schema);
  for (let start = 0, block = 0; start < rows.length; start += 40, block++) {
    const bytes = Buffer.from(formatRows(rows.slice(start, start + 40)));
    parser.parse({ bytes, file: 'log', offset: 0 }, FIVE_COLUMN_LAYOUT, (events) => {
      if (pageFormat === 'wide' || (pageFormat === 'mixed' && block % 2 === 1)) events.isCompact = false;
      partitioner.addBatch(events);
    });
  }
  partitioner.finish();

  const result = { lines: [], order: [], duplicateCount: 0, hasSpilled: false };
  const grouper = new Grouper({
    schema,
    memory,
    scratch() {
      result.hasSpilled = true;
      return scratch;
    },
    onDuplicate: () => result.duplicateCount++,
    onEvents({ user, item, category, behavior, ts, text, size }) {
      for (let row = 0; row < size; row++) {
        const ids = [grouper.getUserId(user[row]), decodeId(item[row], text), decodeId(category[row], text)];
        result.lines.push([...ids, ALL_BEHAVIORS[behavior[row]], ts[row]].join());
        result.order.push([user[row], ts[row], behavior[row]]);
      }
    },
  });
  grouper.groupPartition(pages.reverse());
  return result;
}

function expectGrouped(rows, options) {
  const result = groupRows(rows, options);
  const { events, rows: counts } = classifyRows(rows, { timezone: 'UTC', startedAt: STARTED_AT, ...options });
  expect(result.lines.sort()).toEqual(events.map((e) => [e.user, e.item, e.category, e.behavior, e.ts].join()).sort());
  expect(result.duplicateCount).toBe(counts.duplicate);
  expect(result.order).toEqual(result.order.toSorted((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]));
  expect(readdirSync(scratch)).toEqual([]);
  return result;
}

test('events come out by user and time, without duplicates, under any memory budget and page format', async () => {
  const options = fc.record({
    memory: fc.oneof(fc.integer({ min: 64, max: 16_000 }), fc.constant(1 << 28)),
    deduplicate: fc.boolean(),
    pageFormat: fc.constantFrom('compact', 'wide', 'mixed'),
  });
  await fc.assert(
    fc.property(generateFiveColumnRows(1_600_000_000), options, (...args) => void expectGrouped(...args)),
    { seed: 3, numRuns: 150 },
  );
});

test.each(['compact', 'wide'])(
  'one user larger than memory is merged from disk, even within one second: %s',
  (pageFormat) => {
    const rows = Array.from({ length: 12_000 }, (_, n) => [
      'crawler',
      `item-${n % 4001}`,
      String(n % 7),
      BEHAVIORS[n % 2],
      String(1_600_000_000 + (n % 2)),
    ]);
    const { hasSpilled, duplicateCount } = expectGrouped(rows, { memory: 64 << 10, deduplicate: true, pageFormat });
    expect([hasSpilled, duplicateCount]).toEqual([true, 12_000 - 2 * 4001]);
  },
);
