import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { getPackagePath } from '../src/support/package-root.ts';
import { createDirectory } from './support/cli.ts';

const ALLOWED = {
  'src/datasets/allowed.ts': "export * from '../pipeline/run.ts';",
  'jobs/example/allowed.ts':
    "export * from 'millrace';\nexport * from 'node:fs/promises';\nexport * from '../shared/a.ts';",
};
const FORBIDDEN = {
  'src/pipeline/static.ts': "export * from '../datasets/events/dataset.ts';",
  'src/engines/type-only.ts': "export type { Config } from '../pipeline/config.ts';",
  'src/report/lazy.ts': "export const load = () => import('../datasets/events/dataset.ts');",
  'src/tables/leaf.ts': "export * from '../support/sum.ts';",
  'jobs/example/private.ts': "export * from '../../src/support/sum.ts';",
  'jobs/example/package.ts': "export * from 'execa';",
  'src/cli/cycle-a.ts': "import type { B } from './cycle-b.ts';\nexport type A = B;",
  'src/cli/cycle-b.ts': "export const load = () => import('./cycle-a.ts');\nexport type B = 1;",
};

test('the linter reports each import that crosses a layer or closes a cycle, and no other', async () => {
  const files = { 'biome.json': readFileSync(getPackagePath('import-rules.json')), ...ALLOWED, ...FORBIDDEN };
  const biome = getPackagePath('node_modules/.bin/biome');
  const { stdout } = await execa(biome, ['lint', '--reporter=github'], { cwd: createDirectory(files), reject: false });
  const reported = stdout
    .matchAll(/(?:noRestrictedImports|noImportCycles),file=.*?((?:src|jobs)\/[^,]*)/g)
    .map(([, file]) => file);
  expect(new Set(reported)).toEqual(new Set(Object.keys(FORBIDDEN)));
});
