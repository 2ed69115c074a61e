import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getPackagePath } from '../../../src/support/package-root.ts';
import { createDirectory } from '../../support/cli.ts';
import { createConfig, FORMATS } from '../../support/logs/formats.ts';
import { generateFunnel, STEP_NAMES } from '../../support/logs/settings.ts';
import { generateValidTimes } from '../../support/logs/times.ts';
import { compute } from './compute.ts';

const QUERY = readFileSync(new URL('window-funnel.sql', import.meta.url), 'utf8');
const UNLIMITED_SECONDS = 365 * 86_400;

const recordArbitrary = fc.record({
  user: fc.integer({ min: 1, max: 400 }).map((number) => `u${number}`),
  name: fc.constantFrom(...STEP_NAMES),
  time: generateValidTimes({ timezone: 'UTC', instant: 1_700_000_000 }, ['unixMicroseconds']),
  lines: fc.tuple(fc.record({ item: fc.constantFrom('', 'a', 'a', 'b') })),
  dimensions: fc.record({ device: fc.constantFrom('app', 'web') }),
});

/** Returns `funnel,breakdown,step_index,users` lines. */
async function queryClickHouse(path, funnels) {
  const statements = funnels.flatMap(({ name, steps, withinSeconds = UNLIMITED_SECONDS, sameItem, by }) => {
    const parameters = {
      ...{ path, name, sameItem, hasBreakdown: by !== undefined, windowMicros: withinSeconds * 1_000_000 },
      steps: JSON.stringify(steps).replaceAll('"', "''"),
    };
    return [...Object.entries(parameters).map(([key, value]) => `set param_${key} = '${value}';`), QUERY];
  });
  const { stdout } = await execa(getPackagePath('.venv/bin/python'), ['-m', 'chdb', statements.join('\n'), 'CSV']);
  return stdout.replaceAll('"', '').trim().split('\n');
}

test("funnel counts equal those of ClickHouse's windowFunnel in strict_once mode", async () => {
  const records = await fc.sample(recordArbitrary, { seed: 1, numRuns: 4000, unbiased: true });
  const funnels = (await fc.sample(generateFunnel('', ['device']), { seed: 2, numRuns: 40, unbiased: true })).map(
    (funnel, index) => ({ ...funnel, name: `f${index}` }),
  );
  const settings = {
    ...{ fields: ['user', 'item'], dimensions: ['device'], funnels, deduplicate: false },
    behaviors: { view: 'pv', add: 'cart', purchase: 'buy', search: 'other' },
  };
  const files = { 'events.jsonl': FORMATS.jsonLines(records, settings) };

  const expected = await queryClickHouse(join(createDirectory(files), 'events.jsonl'), funnels);
  const { tables } = await compute(files, { config: createConfig(settings, 'jsonLines') });
  const actual = tables.funnels.map((line) => {
    const [funnel, breakdown, stepIndex, , users] = line.split(',');
    return [funnel, breakdown, stepIndex, users].join();
  });
  expect(actual.toSorted()).toEqual(expected.toSorted());
  expect(new Set(expected.map((line) => line.split(',')[3])).size).toBeGreaterThan(50);
});
