import { readStoredSchema } from '../../../pipeline/tables/stored-schema.ts';
import { removeRows } from './filter-file.ts';
import type { ErasedIdMatcher } from './matcher.ts';
import { UserRowFilter, type UserTableSchema } from './row-filters.ts';

/** Removes the erased people's rows from the output of a user's job, metric or model. */
export async function eraseFromUserTable(
  file: string,
  matcher: ErasedIdMatcher,
): Promise<{ rowCount: number; hasPossibleMatch: boolean }> {
  const schema = file.endsWith('.csv') ? readStoredSchema<UserTableSchema>(file) : undefined;
  const filter = new UserRowFilter(matcher, schema);
  const rowCount = await removeRows(file, (cells) => filter.isRemoved(cells));
  return { rowCount, hasPossibleMatch: filter.hasPossibleMatch };
}
