import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  findHiveClient,
  findSparkClient,
  type HiveClient,
  type SparkClient,
} from '../../../engines/warehouse-clients.ts';
import type { Check } from '../../../pipeline/gate/check.ts';
import { getVerifierDirectory } from '../../../pipeline/runs/layout.ts';
import { formatList } from '../../../support/format.ts';
import type { EventsRunContext, EventsStage } from '../context.ts';
import { EventTableReader } from '../table-reader.ts';
import { CONVERSION_FILE, type Conversion, type WarehouseContext } from './context.ts';

/** Hive validates the rows, resolves identity, removes duplicates and computes the counting tables. */
export const hiveStage: EventsStage = {
  name: 'hive',
  needs: ['jobs'],
  earlyStart: true,
  cluster: true,
  verifier: 'hive',
  applies: (context) => findHiveClient(context) !== undefined,
  async run(context) {
    const { buildWarehouse } = await import('./hive.ts');
    await buildWarehouse(context as WarehouseContext, findHiveClient(context) as HiveClient);
  },
  checks: createHiveChecks,
  async notes({ directory }) {
    const file = join(getVerifierDirectory(directory, 'hive'), CONVERSION_FILE);
    const { converted, parsedCount, reusedCount }: Conversion = JSON.parse(await readFile(file, 'utf8'));
    const conversionNote = `Hive read ${formatList(converted)} converted to JSON lines by Millrace's parser. That conversion has no verifier.`;
    const reuseNote = `Hive parsed ${parsedCount} of ${parsedCount + reusedCount} files, and reused an earlier run's rows of the others.`;
    return [...(converted.length > 0 ? [conversionNote] : []), ...(reusedCount > 0 ? [reuseNote] : [])];
  },
};

/** PySpark computes the per-user tables from Hive's DWD layer. */
export const sparkStage: EventsStage = {
  name: 'spark',
  needs: ['hive'],
  earlyStart: true,
  cluster: true,
  verifier: 'spark',
  applies: (context) => findSparkClient(context) !== undefined,
  async run(context) {
    const { runSpark } = await import('./spark.ts');
    await runSpark(context as WarehouseContext, findSparkClient(context) as SparkClient);
  },
  checks: async (context) => (await import('./spark-output.ts')).createSparkChecks(context as WarehouseContext),
};

async function createHiveChecks(context: EventsRunContext): Promise<Check[]> {
  const { createAgreementCheck, createAgreementChecks } = await import('../../../pipeline/agreement/check.ts');
  const { directory } = context;
  const expected = (): string[][] => [
    ['heading', 'row_count'],
    ...Object.entries(new EventTableReader(directory).accounting.rows).map((entry) => entry.map(String)),
  ];
  return [
    ...createAgreementChecks(context, 'hive'),
    createAgreementCheck({ directory, engine: 'hive', table: 'accounting', key: ['heading'], expected }),
  ];
}
