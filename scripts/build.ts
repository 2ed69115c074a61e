// Builds dist/: the command line, the jobs, the public API with its types, and the report's script.
import { globSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { execa } from 'execa';
import { getBuiltInJobBundle } from '../src/mapreduce/built-in.ts';
import { bundleJob, REQUIRE_BANNER } from '../src/mapreduce/bundle/bundle-job.ts';
import { BUILD_DIGEST_FILE, hashCodeFiles } from '../src/support/code-digest.ts';
import { COMPILE_CACHE_DIRECTORY } from '../src/support/compile-cache.ts';
import { getPackagePath } from '../src/support/package-root.ts';

const root = getPackagePath();

const nodeOptions = {
  absWorkingDir: root,
  outExtension: { '.js': '.mjs' },
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  platform: 'node',
  format: 'esm',
} satisfies BuildOptions;

/** yargs lays out its help before every command, and loading Unicode's widths for our plain text would take a tenth of a short run. */
const plainHelpWidths: Plugin = {
  name: 'plain-help-widths',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      /node_modules\/(yargs|cliui|wrap-ansi)\//.test(importer)
        ? { path: getPackagePath('src/cli/plain-width.ts') }
        : undefined,
    ),
};

/** A static import of these would load them for every command. */
const SLOW_MODULES =
  /^(esbuild|@duckdb\/|@aws-sdk\/|node:(child_process|crypto|http|net|readline|sqlite|stream.*|v8|worker_threads|zlib)$)/;

/**
 * Leaves out of the bundle what is loaded on first use. A static import of a slow module becomes a `require`, which waits
 * until the importing module is needed. A dynamic import stays one, since bundling would lose a CommonJS package's named exports.
 */
const lazyExternals: Plugin = {
  name: 'lazy-externals',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@\w]/ }, ({ kind, path }) => {
      const isSlow = SLOW_MODULES.test(path);
      if (isSlow && kind === 'import-statement') return { path, namespace: 'lazy' };
      const isLazy = isSlow || (kind === 'dynamic-import' && !path.startsWith('millrace'));
      return isLazy ? { path, external: true } : undefined;
    });
    bundler.onLoad({ filter: /^/, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

const separateProgram: Plugin = {
  name: 'separate-program',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/program\.ts$/ }, () => ({ path: './program.mjs', external: true })),
};

/** The program is one file, since Node takes longer to resolve a hundred chunks than to read it from the compile cache. */
const buildCli = () =>
  build({
    ...nodeOptions,
    entryPoints: ['src/cli/main.ts', 'src/cli/program.ts'],
    outdir: 'dist/cli',
    plugins: [separateProgram, lazyExternals, plainHelpWidths],
    banner: { js: REQUIRE_BANNER },
  });

const buildApi = () =>
  build({
    ...nodeOptions,
    entryPoints: {
      index: 'src/index.ts',
      testing: 'src/testing.ts',
      streaming: 'src/mapreduce/streaming/main.ts',
      'guard-stdout': 'src/mapreduce/streaming/guard-stdout.ts',
      'user-tables': 'src/datasets/events/user-metrics/job.ts',
      worker: 'src/mapreduce/local/worker.ts',
    },
    outdir: 'dist/api',
    packages: 'external',
    splitting: true,
  });

const buildTypes = () =>
  execa('tsc', ['-p', 'scripts/tsconfig.types.json'], { cwd: root, preferLocal: true, stdout: 'inherit' });

const buildReportScript = () =>
  build({
    absWorkingDir: root,
    entryPoints: ['src/report/browser/main.ts'],
    outfile: 'dist/report/charts.js',
    bundle: true,
    minify: true,
    format: 'iife',
  });

const buildJob = (file: string) =>
  bundleJob({ file: getPackagePath(file), root, fromSources: true }, getBuiltInJobBundle(basename(dirname(file))));

/** The jobs on per-user tables in HDFS, which only the pipeline runs. */
const buildTableJob = (file: string) =>
  bundleJob(
    { file: getPackagePath(file), root, fromSources: true },
    getPackagePath('dist/table-jobs', basename(file, '.ts')),
  );

const fillCompileCache = () =>
  execa(process.execPath, ['scripts/import-built.ts'], {
    cwd: root,
    env: { NODE_COMPILE_CACHE: COMPILE_CACHE_DIRECTORY },
  });

rmSync(getPackagePath('dist'), { recursive: true, force: true });
await Promise.all([
  buildCli(),
  buildApi(),
  buildTypes(),
  buildReportScript(),
  ...globSync('jobs/*/job.ts', { cwd: root }).map(buildJob),
  ...globSync('src/datasets/events/remote-tables/jobs/*.ts', { cwd: root }).map(buildTableJob),
]);
await fillCompileCache();
// The launchers build again when a source is newer than this.
writeFileSync(BUILD_DIGEST_FILE, hashCodeFiles([getPackagePath('dist')]));
