import { type Comparison, MAX_DIFFERENCES } from '../../../pipeline/agreement/compare.ts';
import { sumBy } from '../../../support/sum.ts';
import type { TableDefinition } from '../../../tables/definition.ts';
import { listColumnNames } from '../../../tables/lookup.ts';
import type { CompareOptions } from './jobs/compare-rows.ts';
import { runTableJob, type TableJobRun } from './run-job.ts';

/** Does what `compareCopies` does, as a job. `partsByEngine` has the jobs' part files, then the verifier's. */
export async function compareRows(
  table: TableDefinition,
  partsByEngine: Record<string, string[]>,
  run: TableJobRun,
): Promise<Comparison> {
  const [files, verifierFiles] = Object.values(partsByEngine);
  const options = {
    engines: Object.keys(partsByEngine),
    header: listColumnNames(table),
    key: table.key,
    verifierFiles,
  };
  const { results } = await runTableJob<CompareOptions, Comparison>(
    { name: 'compare-rows', options, inputs: [...files, ...verifierFiles] },
    run,
  );
  return {
    rows: [sumBy(results, ({ rows }) => rows[0]), sumBy(results, ({ rows }) => rows[1])],
    differences: results.flatMap(({ differences }) => differences).slice(0, MAX_DIFFERENCES),
  };
}
