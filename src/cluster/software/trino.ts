import { link, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Installer, Software } from '../service.ts';
import { getRecipePath } from './installer.ts';
import { defineJdk } from './machine.ts';
import { fetchTarball } from './maven.ts';

const VERSION = '476';
const PLUGINS = ['hive', 'iceberg'];
const GUARD_CLASS = 'ReaderGuard';

/** The Java that Trino runs on. */
export const java25: Software = defineJdk(25);

/** Trino's server with the two connectors that are used, and the plugin that completes its read-only rules. */
export const trinoServer: Software = {
  name: 'trino',
  version: VERSION,
  recipes: [`${GUARD_CLASS}.java`],
  async install(directory, installer) {
    // The plugins share their jars by hard links, so the required ones cannot be unpacked alone.
    await fetchTarball(`io.trino:trino-server:${VERSION}:tar.gz`, directory, installer);
    for (const plugin of await readdir(join(directory, 'plugin'))) {
      if (!PLUGINS.includes(plugin)) await rm(join(directory, 'plugin', plugin), { recursive: true });
    }
    await buildGuard(directory, installer);
  },
};

async function buildGuard(directory: string, { ensureInstalled, run }: Installer): Promise<void> {
  const [lib, classes, plugin] = ['lib', 'guard-classes', 'plugin/reader-guard'].map((part) => join(directory, part));
  const bin = join(await ensureInstalled(java25), 'bin');
  await mkdir(join(classes, 'META-INF/services'), { recursive: true });
  await writeFile(join(classes, 'META-INF/services/io.trino.spi.Plugin'), GUARD_CLASS);
  await run(join(bin, 'javac'), ['-cp', join(lib, '*'), '-d', classes, getRecipePath(`${GUARD_CLASS}.java`)]);
  await mkdir(plugin);
  await run(join(bin, 'jar'), ['-cf', join(plugin, 'reader-guard.jar'), '-C', classes, '.']);
  await rm(classes, { recursive: true });
  // Of the server's own classes, a plugin sees only the SPI.
  for (const jar of await readdir(lib)) {
    if (/_(trino-plugin-toolkit|guava)-/.test(jar)) await link(join(lib, jar), join(plugin, jar));
  }
}
