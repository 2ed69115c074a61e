import { link, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Installer, Software } from '../service.ts';
import { java17 } from './hadoop.ts';
import { fetchJars, fetchTarball } from './maven.ts';

const VERSION = '4.0.1';
/** Hive logs through Hadoop's libraries, and a second binding would conflict with them. */
const EXCLUDED_JARS = /^(slf4j-|reload4j-|log4j-(slf4j|1\.2-api|web)-)/;
/** What Tez's containers need besides Hadoop. Hive ships `hive-exec` to them itself. */
const TEZ_JARS =
  /^(tez-|hadoop-shim-|commons-collections-3|RoaringBitmap-|async-http-|protobuf-java-3|log4j-(api|core)-)/;

/** Hive's jars in `lib/`, those for Tez's containers in `tez/`, and the metastore's `schema.sql`. */
export const hive: Software = {
  name: 'hive',
  version: VERSION,
  recipes: ['hive.pom.xml'],
  async install(directory, installer) {
    const [lib, tez, unpacked] = ['lib', 'tez', 'metastore'].map((part) => join(directory, part));
    await fetchJars('hive.pom.xml', lib, installer);
    await mkdir(tez);
    for (const jar of await readdir(lib)) {
      if (EXCLUDED_JARS.test(jar)) await rm(join(lib, jar));
      if (TEZ_JARS.test(jar)) await link(join(lib, jar), join(tez, jar));
    }
    await createExecManifestJar(directory, installer);
    await fetchTarball(`org.apache.hive:hive-standalone-metastore-server:${VERSION}:tar.gz:bin`, unpacked, installer);
    const schema = join(unpacked, 'scripts/metastore/upgrade/postgres/hive-schema-4.0.0.postgres.sql');
    await rename(schema, join(directory, 'schema.sql'));
    await rm(unpacked, { recursive: true });
  },
};

/**
 * Hive treats the URL of `hive-exec` as a path, and so does not find it if the real path has a space. Java resolves the
 * links in a class path but not those in a manifest, so `exec.jar` names it by the home's plain path.
 */
async function createExecManifestJar(directory: string, { ensureInstalled, run }: Installer): Promise<void> {
  const manifest = join(directory, 'exec.mf');
  await writeFile(manifest, `Class-Path: ${join(directory, `lib/hive-exec-${VERSION}.jar`)}\n`);
  await run(join(await ensureInstalled(java17), 'bin/jar'), [
    '--create',
    '--file',
    join(directory, 'exec.jar'),
    '--manifest',
    manifest,
  ]);
}
