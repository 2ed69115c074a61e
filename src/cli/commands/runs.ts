import type { CommandModule } from 'yargs';
import { type SessionFlags, withSession, withSessionOptions } from '../session.ts';

const id = { type: 'string', describe: 'A run from `millrace runs`' } as const;
const importViews = () => import('../run-views.ts');

export default {
  command: 'runs',
  describe: 'List past runs, show or compare them, or publish an earlier one again',
  builder: (yargs) =>
    withSessionOptions(yargs)
      .command(
        'show [id]',
        "One run's failed checks, offending files and logs [default: the newest run]",
        (command) => command.positional('id', id),
        (flags) =>
          withSession(flags, async (session) => console.log((await importViews()).formatRunDetails(session, flags.id))),
      )
      .command(
        'diff [before] [after]',
        'What changed between two runs [default: the newest run and the one before it; with one id, that run and latest]',
        (command) => command.positional('before', id).positional('after', id),
        (flags) =>
          withSession(flags, async (session) => {
            const { formatRunDiff } = await import('../run-diff.ts');
            console.log(await formatRunDiff(session, flags.before, flags.after));
          }),
      )
      .command(
        'rollback [id]',
        'Publish an earlier run again [default: the one that latest replaced]',
        (rollback) => rollback.positional('id', id),
        (flags) =>
          withSession(flags, async (session) => {
            const { rollBack } = await import('../../pipeline/publish/rollback.ts');
            await rollBack(session, flags.id);
          }),
      ),
  handler: (flags) =>
    withSession(flags, async (session) => {
      const table = (await importViews()).formatRunList(session);
      if (table) console.log(table);
      else session.progress.log(`There are no runs in ${session.outputDirectory}.`);
    }),
} satisfies CommandModule<object, SessionFlags>;
