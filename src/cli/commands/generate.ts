import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { getErrorCode, getErrorMessage, InputError } from '../../support/errors.ts';
import { parseCount } from '../../support/parse-count.ts';

const options = {
  shape: {
    choices: ['taobao', 'shop'],
    default: 'taobao',
    describe: "One five-column log, or a shop's daily CSV files with their millrace.yaml",
  },
  rows: { type: 'string', demandOption: true, describe: 'Number of rows, such as 100000 or 20M' },
  seed: { type: 'number', default: 1, describe: 'The same seed gives the same data' },
  days: { type: 'number', describe: 'shop: number of days, up to ten years [default: 90]' },
  order: { choices: ['user', 'time'], describe: 'taobao: sort order of the rows [default: user]' },
  ids: { choices: ['integer', 'prefixed', 'long', 'uuid'], describe: 'taobao: format of the ids [default: integer]' },
  crawler: { type: 'number', describe: 'taobao: share of the rows that belong to one user, such as 0.2' },
  out: {
    type: 'string',
    alias: ['output', 'o'],
    describe: 'A new file [default: standard output], or for shop a new directory',
  },
} as const;

type Flags = InferredOptionTypes<typeof options>;

const SHAPE_BY_OPTION = { days: 'shop', order: 'taobao', ids: 'taobao', crawler: 'taobao' };

export default {
  command: 'generate',
  describe: 'Write a synthetic event log or shop export',
  builder: options,
  async handler(flags) {
    for (const [name, shape] of Object.entries(SHAPE_BY_OPTION)) {
      if (flags[name] !== undefined && flags.shape !== shape) throw new InputError(`--${name} needs --shape ${shape}.`);
    }
    await (flags.shape === 'shop' ? generateShop : generateLog)(parseCount(String(flags.rows)), flags);
  },
} satisfies CommandModule<object, Flags>;

async function generateShop(rows: number, { days, seed, out: directory }: Flags): Promise<void> {
  if (!directory || directory === '-') throw new InputError('--shape shop needs --out, the path of a new directory.');
  const { writeShopExport } = await import('../../events/synthetic/shop/export.ts');
  const { inputDirectory } = await writeShopExport(directory, { rows, days, seed });
  console.error(`Wrote ${rows.toLocaleString('en')} synthetic rows to ${inputDirectory}.`);
  console.error(`To compute their tables, run "millrace run" in ${directory}.`);
}

async function generateLog(rows: number, { seed, order, ids, crawler, out: path }: Flags): Promise<void> {
  const { generateLogChunks } = await import('../../events/synthetic/log.ts');
  const chunks = generateLogChunks({ rows, seed, order, ids, crawler });
  if (path === undefined || path === '-') return printChunks(chunks);
  await writeNewFile(path, chunks);
  console.error(`Wrote ${rows.toLocaleString('en')} synthetic rows to ${path}.`);
}

async function printChunks(chunks: Iterable<Buffer>): Promise<void> {
  await pipeline(chunks, process.stdout).catch((error) => {
    if (getErrorCode(error) !== 'EPIPE') throw error;
  });
}

/** Refuses an existing file, which could be a real log, and removes the new one if a write fails. */
async function writeNewFile(path: string, chunks: Iterable<Buffer>): Promise<void> {
  const file = await open(path, 'wx').catch((error) => {
    throw new InputError(
      `Cannot write ${path}: ${getErrorCode(error) === 'EEXIST' ? 'it exists already' : getErrorMessage(error)}.`,
    );
  });
  await pipeline(chunks, file.createWriteStream()).catch(async (error) => {
    await rm(path);
    throw error;
  });
}
