import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Document, visit } from 'yaml';
import { getErrorCode, getErrorMessage, InputError } from '../../../support/errors.ts';
import { validateInteger, validateRowsAndSeed } from '../validate.ts';
import { SHOP_CONFIG } from './config.ts';
import { ShopSimulation } from './simulation.ts';

export interface ShopExportOptions {
  rows: number;
  days?: number;
  seed?: number;
}

export interface ShopExport {
  /** The directory of the daily CSV files. */
  inputDirectory: string;
  configFile: string;
  /** The content of `configFile` without `input`, not yet parsed by the config schema. */
  config: typeof SHOP_CONFIG;
}

const DEFAULT_DAYS = 90;
/** Ten years. */
const MAX_DAYS = 3653;
const INPUT_DIRECTORY = 'events';

/** Creates `directory` with a synthetic shop's `events/DATE.csv` and `millrace.yaml`. Equal options give equal bytes. */
export async function writeShopExport(directory: string, options: ShopExportOptions): Promise<ShopExport> {
  const { rows, days = DEFAULT_DAYS, seed = 1 } = options;
  validateRowsAndSeed(rows, seed);
  validateInteger('days', days, 1, MAX_DAYS);
  if (rows < days) throw new InputError(`rows must be at least days (${days}), not ${rows}: each file needs a row.`);

  await createNewDirectory(directory);
  const inputDirectory = join(directory, INPUT_DIRECTORY);
  const configFile = join(directory, 'millrace.yaml');
  try {
    await mkdir(inputDirectory);
    const simulation = new ShopSimulation(rows, days, seed);
    for (const [dayIndex, { date }] of simulation.days.entries()) {
      await writeChunks(join(inputDirectory, `${date}.csv`), simulation.generateFile(dayIndex));
    }
    const comment = `# Synthetic data from: millrace generate --shape shop --rows ${rows} --days ${days} --seed ${seed}`;
    await writeFile(configFile, `${comment}\n${formatConfig()}`);
  } catch (error) {
    await rm(directory, { recursive: true });
    throw error;
  }
  return { inputDirectory, configFile, config: SHOP_CONFIG };
}

/** Refuses an existing path, which could hold real data. */
async function createNewDirectory(directory: string): Promise<void> {
  try {
    await mkdir(dirname(directory), { recursive: true });
    await mkdir(directory);
  } catch (error) {
    const reason = getErrorCode(error) === 'EEXIST' ? 'it exists already' : getErrorMessage(error);
    throw new InputError(`Cannot create the directory ${directory}: ${reason}.`);
  }
}

/** Writes each chunk while the next is generated. */
async function writeChunks(path: string, chunks: Iterable<Buffer>): Promise<void> {
  await using file = await open(path, 'w');
  let pendingWrite: Promise<void> | undefined;
  for (const chunk of chunks) {
    await pendingWrite;
    pendingWrite = file.writeFile(chunk);
  }
  await pendingWrite;
}

function formatConfig(): string {
  const document = new Document({ input: INPUT_DIRECTORY, ...SHOP_CONFIG });
  visit(document, {
    Seq(_key, sequence) {
      sequence.flow = true;
    },
  });
  return document.toString({ flowCollectionPadding: false });
}
