import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import manifest from '../../package.json' with { type: 'json' };
import { getErrorCode, getErrorMessage, getExitCode, InputError } from '../support/errors.ts';
import { COMMANDS } from './command-list.ts';

/** Parses the command line, runs the command, and sets the exit status. */
export async function runCommandLine(): Promise<void> {
  // A reader such as `head` may close the pipe early, which is not a failure.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (getErrorCode(error) !== 'EPIPE') throw error;
    });
  }

  try {
    await yargs(hideBin(process.argv))
      .scriptName('millrace')
      .version(manifest.version)
      .detectLocale(false)
      .option('config', { type: 'string', describe: 'Settings file [default: ./millrace.yaml]' })
      .command(COMMANDS)
      .demandCommand(1, 'Name a command.')
      .strict()
      .exitProcess(false)
      .fail((message, error) => {
        throw error && error.name !== 'YError' ? error : new InputError(`${message} (see millrace --help)`);
      })
      .parseAsync();
  } catch (error) {
    console.error(process.env.MILLRACE_DEBUG ? error : `millrace: ${getErrorMessage(error)}`);
    process.exitCode = getExitCode(error);
  }
}
