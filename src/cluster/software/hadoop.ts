import { copyFile, mkdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Software } from '../service.ts';
import { defineJdk } from './machine.ts';
import { fetchJars } from './maven.ts';

const VERSION = '3.4.2';

/** Hadoop and Hive fail on anything newer. */
export const java17: Software = defineJdk(17);

/** Hadoop's jars, laid out so that the directory serves as HADOOP_HOME. */
export const hadoop: Software = {
  name: 'hadoop',
  version: VERSION,
  recipes: ['hadoop.pom.xml'],
  async install(directory, installer) {
    const lib = join(directory, 'lib');
    await fetchJars('hadoop.pom.xml', lib, installer);

    // Maven Central has HDFS's web pages, and so WebHDFS, only in the test jar, whose other contents are omitted.
    const jar = join(await installer.ensureInstalled(java17), 'bin/jar');
    const testJar = join(lib, `hadoop-hdfs-${VERSION}-tests.jar`);
    await installer.run(jar, ['-xf', testJar, 'webapps'], { cwd: directory });
    await installer.run(jar, ['-cf', join(lib, `hadoop-hdfs-webapps-${VERSION}.jar`), 'webapps'], { cwd: directory });
    await rm(testJar);
    await rm(join(directory, 'webapps'), { recursive: true });

    const streaming = `hadoop-streaming-${VERSION}.jar`;
    await mkdir(join(directory, 'share/hadoop/tools/lib'), { recursive: true });
    await copyFile(join(lib, streaming), join(directory, 'share/hadoop/tools/lib', streaming));
    await symlink('../../bin', join(directory, 'bin'));
    await mkdir(join(directory, 'etc'));
    await symlink('../../../conf/hadoop', join(directory, 'etc/hadoop'));
  },
};
