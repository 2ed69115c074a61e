import { readFileSync } from 'node:fs';
import { DuckDBInstance, quotedString } from '@duckdb/node-api';

/** Runs this directory's SQL files in a new DuckDB. They read the variables with `getvariable`, and `'OUTPUT'` is replaced by `output`. */
export async function runScripts(scripts: string[], variables: Record<string, string>): Promise<void> {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  for (const [name, value] of Object.entries(variables)) await connection.run(`set variable ${name} = $1`, [value]);
  for (const script of scripts) {
    const sql = readFileSync(new URL(`${script}.sql`, import.meta.url), 'utf8');
    await connection.run(sql.replace("'OUTPUT'", () => quotedString(variables.output)));
  }
}
