import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeFileAtomicallySync } from '../../storage/atomic-file.ts';
import { getPackagePath } from '../../support/package-root.ts';
import type { Cluster } from '../home.ts';
import { renderTemplate } from '../templates.ts';

/** Writes the systemd user unit that keeps this cluster up, and returns its path. */
export function writeSystemdUnit({ home }: Cluster): string {
  const file = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user/millrace.service');
  const command = [process.execPath, getPackagePath('dist/cli/main.mjs')].map(quoteArgument).join(' ');
  writeFileAtomicallySync(file, renderTemplate('systemd/millrace.service', { home, command }));
  return file;
}

/** systemd reads C's escapes inside quotes, and expands `%` and `$` even there. */
function quoteArgument(argument: string): string {
  return JSON.stringify(argument).replaceAll(/[%$]/g, '$&$&');
}
