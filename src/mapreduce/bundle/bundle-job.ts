import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { type BuildFailure, build, formatMessages } from 'esbuild';
import { InputError } from '../../support/errors.ts';
import { getPackagePath } from '../../support/package-root.ts';
import { MANIFEST_FILE } from '../manifest.ts';
import { EXPORTED, requiredBuiltins, SCOPE } from './function-scope.ts';

/** Lets CommonJS dependencies call `require` inside an ES module. */
export const REQUIRE_BANNER =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

export interface JobSource {
  file: string;
  /** Errors name source files from this directory. */
  root: string;
  /** Bundle the framework from its sources, as the package's own build does, rather than from `dist/`. */
  fromSources?: boolean;
}

/** Stands for the role in the compiled program. It is on the entry module's own line, so source maps stay valid. */
const ROLE_PLACEHOLDER = '__millraceRole';

/**
 * Builds a job into a directory: `mapper.mjs` and `reducer.mjs`, which need only Node, and the manifest. Returns the
 * paths of the source files.
 */
export async function bundleJob(source: JobSource, directory: string): Promise<string[]> {
  await mkdir(directory, { recursive: true });
  const { program, sourceFiles } = await compileJob(source);
  for (const role of ['mapper', 'reducer'])
    await writeFile(join(directory, `${role}.mjs`), program.replace(ROLE_PLACEHOLDER, role), { mode: 0o755 });
  await writeFile(join(directory, MANIFEST_FILE), await generateManifest(source, join(directory, 'mapper.mjs')));
  return sourceFiles;
}

/** Compiles one program with the job, its dependencies and its source map. */
async function compileJob({ file, root, fromSources }: JobSource): Promise<{ program: string; sourceFiles: string[] }> {
  const framework = (source: string, built: string): string =>
    getPackagePath(fromSources ? `src/${source}` : `dist/api/${built}`);
  const entry = [
    `import ${JSON.stringify(framework('mapreduce/streaming/guard-stdout.ts', 'guard-stdout.mjs'))};`,
    `import { runStreaming } from ${JSON.stringify(framework('mapreduce/streaming/main.ts', 'streaming.mjs'))};`,
    `import job from ${JSON.stringify(resolve(file))};`,
    `if (import.meta.main) await runStreaming(job, '${ROLE_PLACEHOLDER}');`,
    `${EXPORTED} = job;`,
  ];
  try {
    const { outputFiles, metafile } = await build({
      stdin: { contents: entry.join('\n'), resolveDir: resolve(root), sourcefile: 'millrace-entry.js' },
      absWorkingDir: resolve(root),
      alias: { millrace: framework('index.ts', 'index.mjs') },
      outfile: 'job.mjs',
      write: false,
      metafile: true,
      bundle: true,
      platform: 'node',
      format: 'esm',
      sourcemap: 'inline',
      sourcesContent: false,
      banner: { js: `#!/usr/bin/env node\n${REQUIRE_BANNER}\n${SCOPE.opening}` },
      footer: { js: SCOPE.closing },
      plugins: [requiredBuiltins],
      logLevel: 'silent',
    });
    return {
      program: outputFiles[0].text,
      sourceFiles: Object.keys(metafile.inputs).map((path) => resolve(root, path)),
    };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors) throw error;
    const inEntry =
      errors.some(({ text }) => text.endsWith('for import "default"')) &&
      errors[0].location?.file.includes('millrace-entry');
    if (inEntry) throw new InputError(`${file} has no default export. It must export its job.`);
    throw new InputError(
      `Cannot build ${file}:\n${(await formatMessages(errors, { kind: 'error' })).join('').trimEnd()}`,
    );
  }
}

/** The job's own code runs in a process of its own, where it can print, throw or exit. */
async function generateManifest({ file }: JobSource, program: string): Promise<string> {
  try {
    return (await promisify(execFile)(process.execPath, ['--enable-source-maps', program, '--describe'])).stdout;
  } catch (error) {
    const lines = `${(error as { stderr?: string }).stderr}`
      .replaceAll(`${dirname(resolve(program))}/`, '')
      .split('\n');
    const relevantLines = lines.filter((line) => line !== '' && !/^file:|^Node\.js v|node:internal/.test(line));
    throw new InputError(`Cannot load ${file}:\n${relevantLines.join('\n')}`);
  }
}
