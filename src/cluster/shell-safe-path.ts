import { hash } from 'node:crypto';
import { lstatSync, readlinkSync, symlinkSync } from 'node:fs';
import { getErrorCode, RunError } from '../support/errors.ts';

/**
 * A path to this directory that is safe in a shell command, XML and a URL. YARN quotes nothing, so a directory whose path
 * has special characters is reached through a symbolic link, which is recreated if it has been removed.
 */
export function getShellSafePath(directory: string): string {
  if (/^[\w./-]+$/.test(directory)) return directory;
  const uid = process.getuid?.();
  const link = `/var/tmp/millrace-${uid}-${hash('sha256', directory).slice(0, 12)}`;
  try {
    symlinkSync(directory, link);
  } catch (error) {
    if (getErrorCode(error) !== 'EEXIST') throw error;
  }
  const stats = lstatSync(link);
  if (stats.uid === uid && stats.isSymbolicLink() && readlinkSync(link) === directory) return link;
  throw new RunError(
    `${link} is not a symbolic link to ${directory} that you own. Remove it, or set MILLRACE_HOME elsewhere.`,
  );
}
