import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { namenode } from '../../src/cluster/services/hdfs.ts';
import { createEmptyCluster } from './temporary-home.ts';

test('an existing NameNode directory is never formatted, even an empty one', async () => {
  const cluster = createEmptyCluster();
  mkdirSync(join(cluster.home, 'data/hdfs/name'), { recursive: true });
  await namenode.daemon.prepare(cluster);
  expect(readdirSync(join(cluster.home, 'data/hdfs'), { recursive: true })).toEqual(['name']);
});

test('HDFS is not formatted if it has blocks but no NameNode directory', async () => {
  const cluster = createEmptyCluster();
  mkdirSync(join(cluster.home, 'data/hdfs/data'), { recursive: true });
  await expect(namenode.daemon.prepare(cluster)).rejects.toThrow(/has blocks.*Restore it/);
});
