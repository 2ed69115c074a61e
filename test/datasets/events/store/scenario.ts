// Random sequences of changes to an export. After each, a run with the event store must equal a run without it.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { formatRows, generateFiveColumnRows } from '../../../support/logs/five-columns.ts';
import { createConfig, FORMATS } from '../../../support/logs/formats.ts';
import { generateRecords } from '../../../support/logs/records.ts';
import { generateSettings } from '../../../support/logs/settings.ts';
import { STARTED_AT, zoneTransitions } from '../../../support/logs/values.ts';
import { createProject } from './project.ts';

const FIRST_FILE_COUNT = 6;

/** Each takes the files' rows by name, one name, and some rows of the log. Rows repeat, so duplicates span files. */
const CHANGES = {
  add: ({ write, newName }, _, rows) => write(newName(), rows),
  append: ({ write, files }, name, rows) => write(name, [...files.get(name), ...rows]),
  replace: ({ write }, name, rows) => write(name, rows),
  rename({ project, files, newName }, name) {
    const target = newName();
    renameSync(join(project.inputDirectory, name), join(project.inputDirectory, target));
    files.set(target, files.get(name)).delete(name);
  },
  remove({ project, files }, name) {
    if (files.size > 3 && files.delete(name)) rmSync(join(project.inputDirectory, name));
  },
  advanceClock({ project }) {
    project.startedAt += 3600;
  },
  changeSessionTimeout({ project }, _, rows) {
    project.config = { ...project.config, sessionTimeout: `${rows.length}m` };
  },
  toggleDeduplication({ project }) {
    project.config = { ...project.config, deduplicate: project.config.deduplicate === false };
  },
  changeTimezone({ project }) {
    project.config = { ...project.config, timezone: 'Asia/Tokyo' };
  },
};
// biome-ignore format: a list of names
const CHANGE_NAMES = [...Object.keys(CHANGES), 'add', 'add', 'add', 'append', 'replace', 'remove', 'remove'];

/** Generates logs in the five-column layout. */
export const fiveColumnLogs = zoneTransitions.chain(({ timezone, instant }) =>
  generateFiveColumnRows(instant).map((rows) => ({
    rows,
    config: { timezone, source: 'generic' },
    formatFile: (part) => formatRows([['user_id,item_id,category_id,behavior,ts'], ...part]),
  })),
);

/** Generates exports in one of `formats`, with any fields and settings. */
export function generateExports(formats) {
  return fc.tuple(zoneTransitions, fc.constantFrom(...formats)).chain(([transition, format]) =>
    generateSettings(transition).chain((settings) =>
      generateRecords(transition, settings, format === 'nested').map((rows) => ({
        rows,
        config: createConfig(settings, format),
        formatFile: (part) => FORMATS[format](part, settings),
      })),
    ),
  );
}

/** Checks `numRuns` sequences of `stepCount` steps, and returns what each run reused. */
export async function checkScenarios(logs, { stepCount, seed, numRuns, ...projectOptions }) {
  const change = fc.record({
    name: fc.constantFrom(...CHANGE_NAMES),
    file: fc.nat(),
    start: fc.nat(),
    length: fc.integer({ min: 3, max: 12 }),
  });
  const step = fc.record({
    changes: fc.array(change, { minLength: 1, maxLength: 2 }),
    // A run that is killed, or fails the gate, commits nothing.
    publishes: fc.constantFrom(true, true, true, false),
  });
  const steps = fc.array(step, { minLength: stepCount, maxLength: stepCount });
  const reuses = [];
  const property = fc.property(logs, steps, fc.constantFrom(undefined, 2, 8), async (log, steps, partitionCount) => {
    reuses.push(...(await runScenario(log, steps, { partitionCount, ...projectOptions })));
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true, unbiased: true });
  return reuses;
}

async function runScenario({ rows, config, formatFile }, steps, projectOptions) {
  const project = createProject({ config, startedAt: STARTED_AT, ...projectOptions });
  const files = new Map();
  let fileCount = 0;
  const newName = () => `${fileCount++}.log`;
  const write = (name, part) => {
    files.set(name, part);
    writeFileSync(join(project.inputDirectory, name), formatFile(part));
  };
  const takeRows = (start, length) => Array.from({ length }, (_, index) => rows[(start + index) % rows.length]);
  const length = Math.max(8, Math.floor(rows.length / (FIRST_FILE_COUNT + 2)));
  for (let index = 0; index < FIRST_FILE_COUNT; index++) write(newName(), takeRows(index * length, length));

  const reuses = [await project.assertEqualsFullRun()];
  for (const { changes, publishes } of steps) {
    for (const { name, file, start, length } of changes)
      CHANGES[name]({ project, files, write, newName }, [...files.keys()][file % files.size], takeRows(start, length));
    reuses.push(await project.assertEqualsFullRun({ publishes }));
    expect(reuses.at(-1).rebuildReason ?? '').not.toMatch(/failed/);
  }
  return reuses;
}
