import { getFieldName, listFieldEntries } from '../../../events/fields.ts';
import { getColumnName } from '../../../events/layout/input-columns.ts';
import { OWN_NAMES, USUAL_NAMES } from '../../../events/sources/event-names.ts';
import { guessBehavior } from './guess-behavior.ts';
import type { InputSample } from './sample.ts';
import type { SourceProposal } from './source-proposal.ts';

/** The built-in source of the input, unless a source of the user's own would describe it better. */
export function proposeBuiltInSource({ sniffed, isHeaderless }: InputSample): SourceProposal | undefined {
  if (!sniffed) return undefined;
  const { match, layout } = sniffed;
  // Only the built-in source detects the Taobao log, with its time zone and window.
  const isUsual = isHeaderless
    ? layout.sampleNames.some((name) => Object.hasOwn(USUAL_NAMES, name))
    : layout.sampleNames.every((name) => Object.hasOwn(OWN_NAMES, name)) &&
      Object.keys(match.columns).length === 5 &&
      match.columns.item &&
      match.columns.category;
  if (match.name === 'generic' && !isUsual) return undefined;
  const found = listFieldEntries(match.columns).map(([field, list]) => [field, list.map(({ path }) => path)]);
  const paths = layout.paths ?? Object.fromEntries(found);
  const columns = listFieldEntries<string[][]>(paths).map(([field, list]): [string, string] => [
    getFieldName(field, Object.keys(match.source.dimensions ?? {})),
    list.map((path) => getColumnName({ path })).join(' or '),
  ]);
  const mapping = { ...layout, paths };
  return { builtIn: match, columns, dimensions: [], unusedColumns: [], mapping, guessBehavior, decisions: [] };
}
