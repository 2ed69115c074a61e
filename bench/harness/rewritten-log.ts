import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getPackagePath } from '../../src/support/package-root.ts';
import { runScripts } from '../duckdb/run-scripts.ts';
import { getCachedInput, getShopExport, getSyntheticLog } from './inputs.ts';

/** Returns the path of a synthetic log of `rows` rows, as `bench/duckdb/write/SCRIPT.sql` rewrites it. */
export async function getRewrittenLog(
  script: string,
  rows: number,
  extension = '.csv',
  variables: Record<string, string> = {},
): Promise<string> {
  const scripts = ['clock/taobao', 'read/five_columns', `write/${script}`];
  return rewriteInput(
    await getSyntheticLog({ rows }),
    scripts,
    ['synthetic', rows, script, ...Object.values(variables)].join('-'),
    extension,
    variables,
  );
}

/** Returns the directory of a synthetic shop export of `rows` rows, as `bench/duckdb/shop/write/SCRIPT.sql` rewrites it. */
export async function getRewrittenShopExport(script: string, rows: number): Promise<string> {
  const input = join(await getShopExport(rows), 'events', '*.csv');
  return rewriteInput(input, ['shop/read/csv', `shop/write/${script}`], `synthetic-shop-${rows}-${script}`);
}

function rewriteInput(input: string, scripts: string[], name: string, extension = '', variables = {}): Promise<string> {
  const version = hash('sha256', input + readFileSync(getPackagePath(`bench/duckdb/${scripts.at(-1)}.sql`))).slice(
    0,
    8,
  );
  return getCachedInput(`${name}-${version}${extension}`, (output) =>
    runScripts(['session', ...scripts], { ...variables, input, output, id_type: 'integer' }),
  );
}
