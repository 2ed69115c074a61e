import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { writeFileAtomicallySync } from '../storage/atomic-file.ts';
import { type Cluster, getHomePath } from './home.ts';

/** A password or key, generated on first use and kept in a file that only the owner reads. */
export function getSecret(cluster: Cluster, name: string): string {
  const file = getHomePath(cluster, 'secrets', name);
  if (!existsSync(file)) writeFileAtomicallySync(file, randomBytes(20).toString('hex'), 0o600);
  return readFileSync(file, 'utf8');
}
