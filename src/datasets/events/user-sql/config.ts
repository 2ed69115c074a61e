import { basename } from 'node:path';
import * as v from 'valibot';

/** The directory of the models' tables, in a run's directory. */
export const MODELS_DIRECTORY = 'models';

const sqlFile = v.pipe(
  v.string(),
  v.regex(/(^|\/)[a-z]\w*\.sql$/i, 'expected a file NAME.sql, where NAME is a letter followed by letters, digits or _'),
);

/** SQL files, each of which defines a table. One may read those before it. */
export const modelsConfig = v.pipe(v.array(sqlFile), v.check(hasDistinctNames, 'two files have the same name'));

/** SQL files that must return no rows. Each is a path, or a path with a level. */
export const checksConfig = v.pipe(
  v.array(
    v.pipe(
      v.unknown(),
      v.transform((entry) => (typeof entry === 'string' ? { file: entry } : entry)),
      v.strictObject({ file: sqlFile, level: v.optional(v.picklist(['hard', 'soft']), 'hard') }),
    ),
  ),
  v.check((checks) => hasDistinctNames(checks.map(({ file }) => file)), 'two files have the same name'),
);

/** The name of the model or check in a file. */
export function getSqlName(file: string): string {
  return basename(file).slice(0, -'.sql'.length);
}

function hasDistinctNames(files: string[]): boolean {
  return new Set(files.map((file) => getSqlName(file).toLowerCase())).size === files.length;
}
