// Several projects may each have a default output directory, but only one can have the schema names with no suffix.
import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname } from 'node:path/posix';
import { getTemporaryPath } from '../../storage/storage.ts';
import type { Connection } from './connect.ts';
import { getHashSuffix, getSchemaSuffix, resolveRealPath } from './schema-suffix.ts';

/** The managed cluster has one metastore, whatever `hadoop.folder` is. */
const MANAGED_ROOT = '/millrace';

interface Claim {
  host: string;
  outputDirectory: string;
}

/**
 * The suffix of an output directory's schemas. The first default output directory on a cluster claims the empty one, until
 * it is removed. Any other gets its own suffix, and `primaryOutputDirectory` names the one that has the claim.
 */
export async function claimSchemaSuffix(
  { hdfs, root, own }: Pick<Connection, 'hdfs' | 'root' | 'own'>,
  outputDirectory: string,
): Promise<{ schemaSuffix: string; primaryOutputDirectory?: string }> {
  const requestedSuffix = getSchemaSuffix(outputDirectory);
  if (requestedSuffix) return { schemaSuffix: requestedSuffix };
  const path = `${own ? MANAGED_ROOT : root}/primary-output.json`;
  const ownClaim: Claim = { host: hostname(), outputDirectory: resolveRealPath(outputDirectory) };
  const schemaSuffix = getHashSuffix(outputDirectory);
  // An output directory that has data under its own suffix keeps it. Version 0.1.0 gave one to each project's `results`.
  const hasOwnData = Boolean(await hdfs.stat(`${root}/results${schemaSuffix}`));
  if (!(await hdfs.stat(path))) {
    if (hasOwnData) return { schemaSuffix };
    // A rename replaces no file, so of two concurrent claims one fails.
    const temporaryPath = getTemporaryPath(path);
    await hdfs.makeDirectory(dirname(path));
    await hdfs.write(temporaryPath, JSON.stringify(ownClaim));
    if (!(await hdfs.rename(temporaryPath, path))) await hdfs.remove(temporaryPath);
  }
  const claim: Claim = JSON.parse(String(await hdfs.read(path)));
  if (claim.outputDirectory === ownClaim.outputDirectory) return { schemaSuffix: '' };

  const isAbandoned = (own !== undefined || claim.host === ownClaim.host) && !existsSync(claim.outputDirectory);
  if (!isAbandoned || hasOwnData) return { schemaSuffix, primaryOutputDirectory: claim.outputDirectory };
  await hdfs.write(path, JSON.stringify(ownClaim));
  return { schemaSuffix: '' };
}
