// Injects faults into local runs at seeded times. The input alternates between two logs, so two results are correct.
import { hash } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { generateLogChunks } from '../../src/events/synthetic/log.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { readRunRecord } from '../support/shop.ts';
import { listOrphanProcesses, markerEnv } from './orphan-processes.ts';
import { getSeededRandom } from './seed.ts';

/** Enough for worker threads. */
const ROWS = 520_000;
const INPUT_CHANGED = /changed while|became shorter|no such file|is empty/;

const cwd = createDirectory({ 'millrace.yaml': 'keep: 2' });
const [logFile, outputDirectory] = [join(cwd, 'log.csv'), join(cwd, 'out')];
const longLog = Buffer.concat([...generateLogChunks({ rows: ROWS })].map((chunk) => Buffer.from(chunk)));
const shortLog = longLog.subarray(0, longLog.indexOf('\n', longLog.length * 0.95) + 1);
const runPipeline = () => runMillrace(['run', logFile, '--out', outputDirectory], { cwd, env: markerEnv });

/** For each fault: the initial log, the function that injects it, and the expected stderr if the run does not publish. */
const FAULTS = {
  SIGKILL: [shortLog, (command) => command.kill('SIGKILL'), /^/],
  SIGTERM: [shortLog, (command) => command.kill('SIGTERM'), /Stopped by SIGTERM|^$/],
  'the input grows': [shortLog, () => appendFileSync(logFile, longLog.subarray(shortLog.length)), INPUT_CHANGED],
  'the input shrinks': [longLog, () => truncateSync(logFile, shortLog.length), INPUT_CHANGED],
  'the input is rewritten': [shortLog, () => writeFileSync(logFile, longLog), INPUT_CHANGED],
  'the input is deleted': [shortLog, () => rmSync(logFile), INPUT_CHANGED],
  'a second run starts': [shortLog, async () => expect((await runPipeline()).exitCode).toBe(0), /never/],
};

/** A hash of the tables in `latest`, independent of row order. */
function hashPublishedTables() {
  const readLatestFile = (file) => readFileSync(join(outputDirectory, 'latest', file), 'utf8');
  const { id, verdict, rows, dataSets } = readRunRecord(outputDirectory, 'latest');
  expect([verdict, readLatestFile('report.html').includes(id)]).toEqual(['passed', true]);
  const tables = dataSets.events.tables.map((file) => readLatestFile(file).split('\n').sort());
  return hash('sha256', JSON.stringify([rows, tables]));
}

/** Defines a test for each fault, which injects it `injectionCount` times. */
export function defineLocalFaultTests(injectionCount) {
  const expectedHashes = new Map();
  let runMs = 0;

  async function runToCompletion(content) {
    writeFileSync(logFile, content);
    const { exitCode, stderr, durationMs } = await runPipeline();
    expect(exitCode, stderr).toBe(0);
    runMs = durationMs;
    return hashPublishedTables();
  }

  beforeAll(async () => {
    for (const content of [shortLog, longLog]) expectedHashes.set(content, await runToCompletion(content));
  });

  test.for(Object.entries(FAULTS).map(([name, fault], faultIndex) => ({ name, fault, faultIndex })))(
    '$name: correct tables or a clear error, and the next run needs no manual cleanup',
    async ({ fault: [content, injectFault, message], faultIndex }, { annotate }) => {
      let publishedCount = 0;
      for (let injectionIndex = 0; injectionIndex < injectionCount; injectionIndex++) {
        writeFileSync(logFile, content);
        const command = runPipeline();
        // One injection in each equal interval of the run's duration.
        await setTimeout(
          (runMs * (injectionIndex + getSeededRandom(faultIndex * injectionCount + injectionIndex))) / injectionCount,
        );
        await injectFault(command);
        const { exitCode, stderr } = await command;
        if (exitCode === 0) publishedCount++;
        else expect(stderr).toMatch(message);
        expect([...expectedHashes.values()]).toContain(hashPublishedTables());

        expect(await runToCompletion(longLog)).toBe(expectedHashes.get(longLog));
        expect([readdirSync(join(outputDirectory, '.state/scratch')), listOrphanProcesses(outputDirectory)]).toEqual([
          [],
          [],
        ]);
      }
      await annotate(
        `${injectionCount} injections: ${publishedCount} published, ${injectionCount - publishedCount} stopped`,
      );
    },
  );
}
