import type { CommandModule } from 'yargs';
import type { ExportOptions } from '../../pipeline/export/export.ts';
import { formatQuantity } from '../../support/format.ts';
import { type SessionFlags, withSession, withSessionOptions } from '../session.ts';

const nameList = {
  type: 'string',
  requiresArg: true,
  coerce: (names: string) => names.split(',').map((name) => name.trim()),
} as const;

export default {
  command: 'export',
  describe: 'Write the published tables as one Excel workbook, or as typed Parquet files',
  builder: (yargs) =>
    withSessionOptions(yargs).options({
      format: { choices: ['xlsx', 'parquet'] as const, demandOption: true, requiresArg: true },
      output: {
        type: 'string',
        requiresArg: true,
        describe: 'The workbook, or the directory of the Parquet files [default: millrace-RUN_ID]',
      },
      tables: { ...nameList, describe: 'Only these tables, separated by commas' },
      exclude: { ...nameList, describe: 'Tables to omit, separated by commas' },
    }),
  async handler(flags) {
    const { exportTables } = await import('../../pipeline/export/export.ts');
    const { path, tableCount } = await withSession(flags, (session) => exportTables(session, flags));
    console.log(`Exported ${formatQuantity(tableCount, 'table')} to ${path}`);
  },
} satisfies CommandModule<object, SessionFlags & ExportOptions>;
