import type { CommandContext } from '../../../pipeline/context.ts';
import { listRuns } from '../../../pipeline/runs/history.ts';
import { formatList, formatQuantity } from '../../../support/format.ts';
import { escapeControlCharacters } from '../../../support/printable.ts';
import type { ErasureResult } from './erase.ts';
import { getErasurePaths } from './list.ts';

/** What an erasure removed, and where the ids may remain. It names no id, since it may be logged. */
export function formatErasureSummary({ outputDirectory }: CommandContext, result: ErasureResult): string {
  const { erasure, removedRowCount, deletedFiles, possibleMatches, unreadableInputs, cluster, leasedUploadCount } =
    result;
  const runs = listRuns(outputDirectory);
  const realRuns = runs.filter(({ synthetic }) => !synthetic);
  const inputNames = [...new Set(realRuns.flatMap(({ inputs }) => inputs.map(({ name }) => name)))];
  const paths = getErasurePaths(outputDirectory);
  const unreached = [
    inputNames.length > 0 && `Your input files, which Millrace never changes: ${formatList(inputNames)}`,
    unreadableInputs.length > 0 &&
      `Anonymous ids that are linked only in input that cannot be read again: ${formatList(unreadableInputs)}`,
    ...possibleMatches.map((file) => `${file}, where a value equals an erased id but no column is named user_id`),
    cluster === 'skipped' && 'HDFS, Hive and the lake. Run `millrace erase --engine hadoop`.',
    leasedUploadCount > 0 &&
      `${formatQuantity(leasedUploadCount, 'file')} in the upload cache in HDFS, in use by another output directory or command`,
    cluster === 'erased' && "The services' logs, and query results in Superset's cache",
    'Other output directories, backups, exports, and the output of `millrace job run`',
  ];
  return [
    `Removed ${formatQuantity(removedRowCount, 'row')} from ${formatQuantity(runs.length, 'kept run')}.`,
    removedRowCount === 0 && 'If you expected more, give each id as users.csv has it, with any `anon:` prefix.',
    ...deletedFiles.map((file) => `Deleted, because it could not be rewritten: ${file}`),
    cluster === 'erased' && "The lake is loaded again. Hive's tables are dropped, and the next run builds them.",
    `Later runs leave out ${formatQuantity(erasure.users.length, 'user id')} and ${formatQuantity(erasure.devices.length, 'anonymous id')}.`,
    `Back up ${paths.list} and ${paths.key}.`,
    'Not reached:',
    ...unreached.map((line) => line && `  ${line}`),
  ]
    .filter((line) => line !== false)
    .map(escapeControlCharacters)
    .join('\n');
}
