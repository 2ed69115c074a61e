import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { writeShopExport } from '../../../src/events/synthetic/shop/export.ts';
import { readCsvRecords } from '../../../src/formats/csv/file.ts';
import { createDirectory } from '../../support/cli.ts';

const DAY_MS = 86_400_000;
const createExport = (options) => writeShopExport(join(createDirectory(), 'shop'), options);
const listGroups = (rows, getKey) => [...Map.groupBy(rows, getKey).values()];
const countDistinct = (rows, column) => new Set(rows.map((row) => row[column]).filter(Boolean)).size;

async function generateFiles(options) {
  const { inputDirectory } = await createExport(options);
  return readdirSync(inputDirectory).map((name) => ({ name, text: readFileSync(join(inputDirectory, name), 'utf8') }));
}

test.each([
  [1, 1],
  [7, 7],
  [12_345, 1],
  [5000, 3653],
])('writes exactly %i rows in %i files, none empty', async (rows, days) => {
  const rowCounts = (await generateFiles({ rows, days })).map(({ text }) => text.split('\n').length - 2);
  expect(rowCounts).toHaveLength(days);
  expect(rowCounts.reduce((sum, count) => sum + count)).toBe(rows);
  expect(rowCounts).not.toContain(0);
});

test('the seed determines the export', async () => {
  const [first, same, other] = await Promise.all([7, 7, 8].map((seed) => generateFiles({ rows: 500, days: 3, seed })));
  expect(same).toEqual(first);
  expect(other).not.toEqual(first);
});

test('the config file is labelled as synthetic, and equals the returned config plus the input', async () => {
  const { configFile, config } = await createExport({ rows: 10, days: 1 });
  const text = readFileSync(configFile, 'utf8');
  expect(text).toMatch(/^# Synthetic data/);
  expect(parse(text)).toEqual({ input: 'events', ...config });
});

describe('an export of twenty weeks', () => {
  const rows = [];
  const selectEvents = (name) => rows.filter(({ event }) => event === name);

  beforeAll(async () => {
    for (const [fileIndex, { name, text }] of (await generateFiles({ rows: 40_000, days: 140 })).entries()) {
      for await (const row of readCsvRecords(join(createDirectory({ [name]: text }), name))) {
        const local = Temporal.Instant.from(row.timestamp).toZonedDateTimeISO('Europe/Berlin');
        const delayDays = local.toPlainDate().until(name.slice(0, 10)).days;
        rows.push({ ...row, fileIndex, delayDays, timeMs: local.epochMilliseconds, hour: local.hour });
      }
    }
  });

  test('has weekly and daily cycles, and growth', () => {
    const countRows = (predicate) => rows.filter(predicate).length;
    const countWeekday = (weekday) => countRows(({ fileIndex }) => fileIndex % 7 === weekday);
    expect(countWeekday(6)).toBeGreaterThan(1.25 * countWeekday(5));
    expect(countRows(({ hour }) => hour === 20)).toBeGreaterThan(8 * countRows(({ hour }) => hour === 3));
    expect(countRows(({ fileIndex }) => fileIndex >= 70)).toBeGreaterThan(0.53 * rows.length);
  });

  test('has skewed categories, each product in one of them', () => {
    const counts = listGroups(selectEvents('view_item'), (row) => row.category).map(({ length }) => length);
    expect(Math.max(...counts)).toBeGreaterThan(4 * Math.min(...counts));
    const products = listGroups(selectEvents('view_item'), (row) => row.product_id);
    expect(products.filter((views) => countDistinct(views, 'category') !== 1)).toEqual([]);
  });

  test('has fewer returning devices at each later offset', () => {
    const devices = listGroups(rows, (row) => row.anonymous_id).filter(([first]) => first.fileIndex < 60);
    const counts = [1, 4, 10].map(
      (week) =>
        devices.filter((own) => own.some((row) => ((row.timeMs - own[0].timeMs) / DAY_MS / 7) >> 0 === week)).length,
    );
    expect(counts[0]).toBeGreaterThan(counts[1]);
    expect(counts[1]).toBeGreaterThan(counts[2]);
    expect(counts[2]).toBeGreaterThan(0);
  });

  test('has anonymous, logged-in and shared devices', () => {
    const userCounts = listGroups(rows, (row) => row.anonymous_id).map((own) => countDistinct(own, 'user_id'));
    expect(new Set(userCounts)).toEqual(new Set([0, 1, 2]));
  });

  test('has late rows, no rows from after their file, and repeated event ids only on equal rows', () => {
    expect(new Set(rows.map((row) => row.delayDays))).toEqual(new Set([0, 1, 2]));
    const repeated = listGroups(rows, (row) => row.event_id).filter(({ length }) => length > 1);
    expect(repeated.length / rows.length).toBeCloseTo(0.003, 2.7);
    for (const [first, ...copies] of repeated) expect(copies).toEqual([first]);
  });

  test('has multi-line orders, reloaded purchases, and refunds of purchased lines', () => {
    const orders = Map.groupBy(selectEvents('purchase'), (row) => row.order_id);
    expect(orders.values().some((lines) => countDistinct(lines, 'product_id') > 1)).toBe(true);
    expect(orders.values().some((lines) => countDistinct(lines, 'timestamp') > 1)).toBe(true);
    expect(selectEvents('refund').length).toBeGreaterThan(10);
    for (const refund of selectEvents('refund')) {
      const purchase = orders.get(refund.order_id).find((line) => line.product_id === refund.product_id);
      expect(refund).toMatchObject({ user_id: purchase.user_id, price: purchase.price, quantity: purchase.quantity });
      expect(refund.timeMs).toBeGreaterThan(purchase.timeMs);
    }
  });
});
