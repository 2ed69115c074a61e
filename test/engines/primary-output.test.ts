import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { claimSchemaSuffix } from '../../src/engines/hadoop/primary-output.ts';
import { getHashSuffix, resolveRealPath } from '../../src/engines/hadoop/schema-suffix.ts';
import { localFiles } from '../../src/storage/local.ts';
import { createDirectory } from '../support/cli.ts';

// Each directory is then the default one, as in the project of an installed package.
vi.mock('../../src/engines/hadoop/schema-suffix.ts', async (importOriginal) => ({
  ...(await importOriginal()),
  getSchemaSuffix: () => '',
}));

const hdfs = {
  ...localFiles,
  makeDirectory: async (path) => mkdirSync(path, { recursive: true }),
  rename: async (source, destination) => !existsSync(destination) && renameSync(source, destination) === undefined,
};

test('one default output directory has the schemas with no suffix, until it is removed', async () => {
  const [root, first, second, third] = Array.from({ length: 4 }, () => createDirectory());
  const claim = (outputDirectory) => claimSchemaSuffix({ hdfs, root }, outputDirectory);
  const displaced = { schemaSuffix: getHashSuffix(second), primaryOutputDirectory: resolveRealPath(first) };
  expect(await claim(first)).toEqual({ schemaSuffix: '' });
  expect(await claim(second)).toEqual(displaced);
  expect(await claim(first)).toEqual({ schemaSuffix: '' });

  mkdirSync(join(root, `results${displaced.schemaSuffix}`));
  rmSync(first, { recursive: true });
  expect(await claim(second)).toEqual(displaced);
  expect(await claim(third)).toEqual({ schemaSuffix: '' });
  expect(await claim(second)).toEqual({ ...displaced, primaryOutputDirectory: resolveRealPath(third) });
});

test('a default output directory that version 0.1.0 gave a suffix keeps it, and claims nothing', async () => {
  const [root, upgraded, other] = Array.from({ length: 3 }, () => createDirectory());
  const schemaSuffix = getHashSuffix(upgraded);
  mkdirSync(join(root, `results${schemaSuffix}`));
  expect(await claimSchemaSuffix({ hdfs, root }, upgraded)).toEqual({ schemaSuffix });
  expect(await claimSchemaSuffix({ hdfs, root }, other)).toEqual({ schemaSuffix: '' });
});
