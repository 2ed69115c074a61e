import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Software } from '../service.ts';
import { hadoop, java17 } from './hadoop.ts';
import { getRecipePath } from './installer.ts';

const CLASS_NAME = 'S3DirectoryFileSystem';

/** A directory of classes, by which the metastore accepts tables whose location is in S3. */
export const metastoreS3: Software = {
  name: 'metastore-s3',
  version: '1',
  recipes: [`${CLASS_NAME}.java`],
  async install(directory, { ensureInstalled, run }) {
    const javac = join(await ensureInstalled(java17), 'bin/javac');
    const classPath = join(await ensureInstalled(hadoop), 'lib/*');
    await mkdir(join(directory, 'META-INF/services'), { recursive: true });
    await writeFile(join(directory, 'META-INF/services/org.apache.hadoop.fs.FileSystem'), CLASS_NAME);
    await run(javac, ['-proc:none', '-cp', classPath, '-d', directory, getRecipePath(`${CLASS_NAME}.java`)]);
  },
};
