import { globSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const getSourcePath = (file: string): string => fileURLToPath(new URL(`src/${file}`, import.meta.url));
const MINUTE_MS = 60_000;

const CLUSTER_FILES = globSync('test/**/*.cluster.test.ts', { cwd: import.meta.dirname });

/** Whether a file has tests that run only in the project `fault`. */
const hasFaultTests = (file: string): boolean =>
  readFileSync(new URL(file, import.meta.url), 'utf8').includes('/fault-test.ts');

/** Tests that need the real services share one cluster, one file at a time. */
const defineClusterProject = (name: string, include: string[], timeoutMinutes: number) => ({
  extends: true as const,
  test: {
    server: { deps: { external: [/mapper\.mjs$/] } },
    name,
    include,
    provide: { projectName: name },
    globalSetup: 'test/support/cluster-setup.ts',
    fileParallelism: false,
    testTimeout: timeoutMinutes * MINUTE_MS,
    hookTimeout: timeoutMinutes * MINUTE_MS,
  },
});

export default defineConfig({
  resolve: { alias: { 'millrace/testing': getSourcePath('testing.ts'), millrace: getSourcePath('index.ts') } },
  test: {
    server: { deps: { external: [/mapper\.mjs$/] } },
    // The default leaves one core free, which is half of a small machine.
    maxWorkers: '100%',
    expect: { poll: { timeout: MINUTE_MS } },
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: ['test/**/*.{cluster,fault,clickhouse,registry}.test.ts'],
          testTimeout: 5 * MINUTE_MS,
          hookTimeout: 5 * MINUTE_MS,
        },
      },
      {
        extends: true,
        // These install packages from the registry, and need no cluster.
        test: {
          name: 'registry',
          include: ['test/**/*.registry.test.ts'],
          testTimeout: 15 * MINUTE_MS,
          hookTimeout: 15 * MINUTE_MS,
        },
      },
      {
        extends: true,
        // scripts/checks/clickhouse.sh installs what these need.
        test: { name: 'clickhouse', include: ['test/**/*.clickhouse.test.ts'], testTimeout: 5 * MINUTE_MS },
      },
      defineClusterProject('cluster', CLUSTER_FILES, 15),
      defineClusterProject('fault', ['test/**/*.fault.test.ts', ...CLUSTER_FILES.filter(hasFaultTests)], 30),
    ],
  },
});
