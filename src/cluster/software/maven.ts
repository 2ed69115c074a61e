import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Installer } from '../service.ts';
import { getRecipePath } from './installer.ts';
import { defineCondaPackage, defineJdk, findOnPath } from './machine.ts';

const PLUGIN = 'org.apache.maven.plugins:maven-dependency-plugin:3.11.0';

/** Copies the jars that a POM of `conf/software/` depends on into a directory. */
export async function fetchJars(pom: string, directory: string, installer: Installer): Promise<void> {
  const goal = [`${PLUGIN}:copy-dependencies`, '-DincludeScope=runtime', '--file', getRecipePath(pom)];
  await runMaven(goal, directory, installer);
}

/** Unpacks a tarball from Maven Central into a directory, without the tarball's top directory. */
export async function fetchTarball(artifact: string, directory: string, installer: Installer): Promise<void> {
  const download = join(directory, 'download');
  await runMaven([`${PLUGIN}:copy`, `-Dartifact=${artifact}`], download, installer);
  const tarball = join(download, (await readdir(download))[0]);
  await installer.run('tar', ['-xzf', tarball, '-C', directory, '--strip-components=1', '--no-same-owner']);
  await rm(download, { recursive: true });
}

/** Maven runs on the machine's own Java where there is one, because only that trusts the machine's certificates. */
async function runMaven(goal: string[], outputDirectory: string, { ensureInstalled, run }: Installer): Promise<void> {
  const maven = findOnPath('mvn')[0] ?? join(await ensureInstalled(defineCondaPackage('maven', '3')), 'bin/mvn');
  const hasJava = process.env.JAVA_HOME || findOnPath('java').length > 0;
  const env = {
    MAVEN_OPTS: `-XX:TieredStopAtLevel=1 ${process.env.MAVEN_OPTS ?? ''}`,
    ...(hasJava ? {} : { JAVA_HOME: await ensureInstalled(defineJdk(17)) }),
  };
  await mkdir(outputDirectory, { recursive: true });
  const options = [
    '--batch-mode',
    '--no-transfer-progress',
    '--strict-checksums',
    `-DoutputDirectory=${outputDirectory}`,
  ];
  await run(maven, [...options, ...goal], { env, cwd: outputDirectory });
}
