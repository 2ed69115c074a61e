import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writeFileAtomically } from '../../../storage/atomic-file.ts';
import { getErrorMessage, InputError } from '../../../support/errors.ts';
import { getPackagePath } from '../../../support/package-root.ts';
import type { BuiltCode } from '../input/built-code.ts';
import { isVolatileCode } from '../store/volatile-code.ts';

/** Every bundle has these packages, since Millrace's own parser does. */
const DATE_FNS = /\/node_modules\/@?date-fns\//;

/** The latest build. It is valid for the same entry module while no source file's digest has changed. */
interface CachedBuild {
  entryFile: string;
  sourceDigests: [path: string, digest: string][];
  isVolatile: boolean;
  outputs: [name: string, content: Buffer][];
}

/** Writes into `bundle` the job of the built-in tables and of the metrics in `files`. */
export async function buildMetricsBundle(
  files: readonly string[],
  { bundle, cacheDirectory }: { bundle: string; cacheDirectory: string },
): Promise<BuiltCode> {
  const missing = files.find((file) => !statSync(file, { throwIfNoEntry: false })?.isFile());
  if (missing !== undefined) throw new InputError(`The metric ${missing} is missing, or not a file.`);
  const entry = createEntryModule(files);
  // The path appears in the bundle, so it must not change between runs.
  const entryFile = join(cacheDirectory, `entry-${hashContent(entry + process.cwd())}.js`);
  const cacheFile = join(cacheDirectory, 'build');
  const cached = readValidBuild(cacheFile, entryFile);
  let isVolatile: boolean;
  if (cached) {
    isVolatile = cached.isVolatile;
    mkdirSync(bundle, { recursive: true });
    for (const [name, content] of cached.outputs) writeFileSync(join(bundle, name), content, { mode: 0o755 });
  } else {
    await writeFileAtomically(entryFile, entry, { flush: false });
    const startTime = Date.now();
    const sources = (await compileEntry(entryFile, bundle)).filter((path) => path !== entryFile && existsSync(path));
    const usersSources = sources.filter((path) => !path.startsWith(getPackagePath('dist')) && !DATE_FNS.test(path));
    isVolatile = usersSources.some((path) => isVolatileCode(readFileSync(path, 'utf8')));
    const build: CachedBuild = {
      entryFile,
      isVolatile,
      sourceDigests: sources.map((path) => [path, hashContent(readFileSync(path))]),
      outputs: readdirSync(bundle).map((name) => [name, readFileSync(join(bundle, name))]),
    };
    // A file that changed during the build may differ from what the bundle holds.
    if (sources.every((path) => statSync(path).ctimeMs < startTime))
      await writeFileAtomically(cacheFile, serialize(build));
  }
  return { bundle, digest: hashContent(readFileSync(join(bundle, 'mapper.mjs'))), isVolatile };
}

function createEntryModule(files: readonly string[]): string {
  return [
    `import { createUserTablesJob } from ${JSON.stringify(getPackagePath('dist/api/user-tables.mjs'))};`,
    ...files.map((file, index) => `import metric${index} from ${JSON.stringify(resolve(file))};`),
    `export default createUserTablesJob([${files.map((file, index) => `[${JSON.stringify(file)}, metric${index}]`)}]);`,
  ].join('\n');
}

function readValidBuild(cacheFile: string, entryFile: string): CachedBuild | undefined {
  try {
    const build: CachedBuild = deserialize(readFileSync(cacheFile));
    const isUnchanged = ([path, digest]: [string, string]) => hashContent(readFileSync(path)) === digest;
    return build.entryFile === entryFile && build.sourceDigests.every(isUnchanged) ? build : undefined;
  } catch {
    // The cache or a source file is missing or unreadable.
    return undefined;
  }
}

async function compileEntry(entryFile: string, bundle: string): Promise<string[]> {
  const { bundleJob } = await import('../../../mapreduce/bundle/bundle-job.ts');
  try {
    return await bundleJob({ file: entryFile, root: process.cwd() }, bundle);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = getErrorMessage(error).replace(entryFile, 'the metrics');
    // A validation error needs no stack trace.
    throw new InputError(/^InputError: (.*)$/m.exec(message)?.[1] ?? message);
  }
}

function hashContent(content: string | Buffer): string {
  return hash('sha256', content).slice(0, 32);
}
