import { hash } from 'node:crypto';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { RunError } from '../../support/errors.ts';
import { getPackagePath } from '../../support/package-root.ts';

/** A cluster's client software. */
export interface HadoopClient {
  /** The path of its `hadoop` command. */
  command: string;
  env: Record<string, string>;
  /** Additions to the command's class path: Streaming's jar, in Apache's layout. */
  classPath: string[];
  /** A local directory for files that are cached between runs. */
  cache: string;
}

/** The directory of Millrace's Java classes, compiled on first use by the cluster's own JDK against its own jars. */
export async function compileClasses(client: HadoopClient): Promise<string> {
  const sources = globSync('*.java', { cwd: getPackagePath('java/millrace') })
    .sort()
    .map((name) => getPackagePath('java/millrace', name));
  const version = [client.command, ...client.classPath, ...sources.map((file) => readFileSync(file, 'utf8'))].join(
    '\0',
  );
  const classes = join(client.cache, `classes-${hash('sha256', version).slice(0, 16)}`);
  if (existsSync(classes)) return classes;

  await mkdir(client.cache, { recursive: true });
  const temporaryDirectory = await mkdtemp(`${classes}-`);
  try {
    // Hadoop 3 still runs on Java 8, and workers may have an older Java than this machine.
    const flags = ['-source', '8', '-target', '8', '-nowarn', '-proc:none', '-d', temporaryDirectory];
    const result = await execa(client.command, ['com.sun.tools.javac.Main', ...flags, ...sources], {
      env: getClientEnv(client, getToolsJar(client)),
      reject: false,
    });
    if (result.failed) {
      const cause = result.stderr || result.shortMessage;
      throw new RunError(`${client.command} could not compile the input format. It needs a JDK, not a JRE.\n${cause}`);
    }
    await rename(temporaryDirectory, classes).catch((error) => {
      // A concurrent run may have compiled them first.
      if (!existsSync(classes)) throw error;
    });
    return classes;
  } finally {
    await rm(temporaryDirectory, { recursive: true, force: true });
  }
}

/** The environment for a short-lived JVM of the client's, with `classPath` prepended to its class path. */
export function getClientEnv(client: HadoopClient, classPath: string[]): Record<string, string> {
  const { HADOOP_CLASSPATH = '', HADOOP_CLIENT_OPTS = '' } = { ...process.env, ...client.env };
  return {
    ...client.env,
    HADOOP_CLASSPATH: [...classPath, ...client.classPath, HADOOP_CLASSPATH].filter(Boolean).join(':'),
    HADOOP_CLIENT_OPTS: `-XX:TieredStopAtLevel=1 ${HADOOP_CLIENT_OPTS}`,
  };
}

/** The jar that holds the compiler in Java 8. */
function getToolsJar(client: HadoopClient): string[] {
  const home = client.env.JAVA_HOME ?? process.env.JAVA_HOME;
  return home ? [join(home, 'lib/tools.jar')] : [];
}
