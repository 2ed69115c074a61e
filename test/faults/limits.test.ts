// Each input is far past its limit, and is refused within a memory limit and a timeout.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';

const MAX_MEMORY_MIB = 400;
const TIMEOUT_SECONDS = 120;
const RESPONSE = 'snapshots/j-pop/2025-03-01/1.json';

const REPORT_MEMORY = "process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
const createGzippedGibibyte = (text) => Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(1 << 20, text))));

async function runWithLimits(cwd, ...args) {
  const NODE_OPTIONS = `--max-old-space-size=128 --import=data:text/javascript,${REPORT_MEMORY}`;
  const result = await runMillrace(['run', ...args, '--out', 'results'], {
    cwd,
    env: { NODE_OPTIONS },
    timeout: TIMEOUT_SECONDS * 1000,
  });
  expect(Number(result.stdout) / 1024).toSatisfy((mib) => mib > 0 && mib < MAX_MEMORY_MIB);
  return result;
}

const matchInputError = (pattern) => ({ exitCode: 2, stderr: expect.stringMatching(pattern) });

test('a line of eight gibibytes is refused', async () => {
  const cwd = createDirectory({ 'log.csv': generateShopLog({ users: 20_000 }) });
  truncateSync(join(cwd, 'log.csv'), 8 * 2 ** 30);
  expect(await runWithLimits(cwd, 'log.csv')).toMatchObject(
    matchInputError(/log\.csv has a line longer than the limit/),
  );
});

test('a line of one gibibyte in a small gzip file is refused', async () => {
  const cwd = createDirectory({
    'log.gz': Buffer.concat([gzipSync(generateShopLog({ users: 20_000 })), createGzippedGibibyte('x')]),
  });
  expect(await runWithLimits(cwd, 'log.gz')).toMatchObject(matchInputError(/log\.gz has a line longer than the limit/));
});

test('an event nested 400,000 deep is one malformed row', async () => {
  const formatEvent = (item) => `{"user_id":1,"item_id":${item},"behavior":"pv","ts":1700000000}\n`;
  const items = [...Array(40).keys(), '['.repeat(400_000) + ']'.repeat(400_000)];
  const cwd = createDirectory({ 'log.jsonl': items.map(formatEvent).join('') });
  expect((await runWithLimits(cwd, 'log.jsonl')).exitCode).toBe(0);
  expect(readRunRecord(cwd, 'results/latest').rows).toMatchObject({ read: 41, kept: 40, malformed: 1 });
});

test.for([
  ['nested a million deep', () => `{"tracks":${'['.repeat(1 << 20)}`, /1\.json.*deeper than the limit of 64/s],
  ['of a hundred mebibytes', () => `{"tracks":[\n${'"padding",\n'.repeat(10 << 20)}`, /1\.json.*limit of 16 MiB/s],
])('a Spotify response %s is refused', async ([, text, message]) => {
  const cwd = createDirectory({ [RESPONSE]: text() });
  expect(await runWithLimits(cwd, '--spotify', 'snapshots')).toMatchObject(matchInputError(message));
});
