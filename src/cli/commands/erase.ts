import type { CommandModule } from 'yargs';
import { type SessionFlags, withSession, withSessionOptions } from '../session.ts';

export default {
  command: 'erase',
  describe: 'Remove people from all that is stored, and keep them out of later runs',
  builder: (yargs) =>
    withSessionOptions(yargs)
      .usage(
        '$0 erase USER_ID...\n\nWith no id, it completes an unfinished erasure. Put -- before an id that starts with -.',
      )
      .strict(false)
      .strictOptions(),
  handler: (flags) =>
    withSession(flags, async (session) => {
      const { eraseUsers } = await import('../../datasets/events/erase/request.ts');
      await eraseUsers(session, flags._.slice(1).map(String));
    }),
} satisfies CommandModule<object, SessionFlags>;
