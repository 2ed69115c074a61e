import type { CommandModule } from 'yargs';
import { createStringOption } from '../options.ts';
import type { ResultOptions } from '../print-query-result.ts';
import { type SessionFlags, withSession, withSessionOptions } from '../session.ts';

export default {
  command: 'sql <query>',
  describe: 'Query the published tables and the kept events',
  builder: (yargs) =>
    withSessionOptions(yargs)
      .positional('query', {
        type: 'string',
        demandOption: true,
        describe: 'For Trino where there is a cluster, else for DuckDB',
      })
      .options({
        format: {
          choices: ['csv', 'json', 'jsonl', 'parquet'] as const,
          requiresArg: true,
          describe: "[default: --output's extension; else an aligned table on a terminal; else csv]",
        },
        output: createStringOption('A file to write, instead of standard output'),
      }),
  async handler(flags) {
    const [{ queryPublishedTables }, { createResultWriter }] = await Promise.all([
      import('../../pipeline/sql/query.ts'),
      import('../print-query-result.ts'),
    ]);
    const writeResult = createResultWriter(flags);
    await withSession(flags, async (session) => writeResult(await queryPublishedTables(session, flags.query)));
  },
} satisfies CommandModule<object, SessionFlags & ResultOptions & { query: string }>;
