import {
  type Field,
  type FieldMap,
  isLineField,
  listFieldEntries,
  SOURCE_FIELDS,
  type SourceField,
} from '../../../events/fields.ts';
import { quoteExcerpt } from '../../../events/layout/choose-source.ts';
import type { EventRecord } from '../../../events/parse/record-paths.ts';
import { formatList } from '../../../support/format.ts';
import { rankColumn } from './column-hints.ts';
import { guessColumns } from './guess-columns.ts';
import type { ColumnProfile } from './profile.ts';
import { reviewUserIds } from './review-ids.ts';
import { reviewOrders } from './review-orders.ts';
import { createCellReader } from './sample-cells.ts';
import type { ConfigColumn, SourceProposal } from './source-proposal.ts';

/** What stands in the config for a required column that was not found. */
const PLACEHOLDER = 'TODO';
/** The currency of amounts in cents, where no column names one. */
const CENTS = 'CENTS';

/** A source of the user's own, from the names and values of the columns. */
export function proposeOwnSource(
  profiles: readonly ColumnProfile[],
  records: readonly EventRecord[],
  isNumbered: boolean,
): SourceProposal {
  const guess = guessColumns(profiles);
  const readCells = createCellReader(records);
  reviewOrders(guess, readCells);
  reviewUserIds(guess, readCells);
  const { columns, dimensions, doubts, isOrderExport } = guess;
  // One rate converts both fields, so they must have the same unit.
  if (columns.price && columns.amount && holdsCents(columns.price) !== holdsCents(columns.amount)) delete columns.price;
  const isInCents = [columns.price, columns.amount].some((column) => column && holdsCents(column));

  const getName = ({ name }: ColumnProfile) => (isNumbered && /^\d+$/.test(name) ? Number(name) : name);
  const found = SOURCE_FIELDS.flatMap((field) =>
    columns[field] ? [[field, listAlternatives(columns[field], field, profiles)] as const] : [],
  );
  const entries = found.map(([field, list]): [Field, ConfigColumn] => {
    return [field, list.length > 1 ? list.map(({ name }) => name) : getName(list[0])];
  });
  const constants: FieldMap<string> = {
    ...(columns.behavior ? {} : { behavior: isOrderExport ? 'purchase' : 'view' }),
    ...(isInCents && !columns.currency ? { currency: CENTS } : {}),
  };
  for (const [field, value] of listFieldEntries(constants)) entries.push([field, { value }]);

  const decisions = doubts.filter(({ field, column }) => columns[field] === column).map(({ text }) => text);
  decisions.push(...guess.decisions);
  if (constants.behavior)
    decisions.push(`No column holds event names. Confirm that every row is a ${constants.behavior}.`);
  for (const field of ['user', 'time'] as const) {
    if (columns[field]) continue;
    entries.push([field, PLACEHOLDER]);
    decisions.push(`No column was found for "${field}". Replace ${PLACEHOLDER} with its name.`);
  }
  const usedColumns = new Set([...found.flatMap(([, list]) => list), ...Object.values(dimensions)]);
  const unusedNames = profiles.filter((column) => !usedColumns.has(column)).map(({ name }) => quoteExcerpt(name));
  if (!columns.item && !guess.countsOrdersOnce && unusedNames.length > 0)
    decisions.push(`No column was found for "item". Add it if it is one of ${formatList(unusedNames)}.`);
  const paths = Object.fromEntries(found.map(([field, list]) => [field, list.map(({ path }) => path)]));
  return {
    columns: entries,
    dimensions: Object.entries(dimensions).map(([name, column]) => [name, getName(column)]),
    unusedColumns: unusedNames,
    mapping: { paths, constants, mayHaveSeveralLines: true },
    guessBehavior: guess.guessBehavior,
    holdsSeparateSales: isOrderExport && !guess.countsOrdersOnce,
    isOrderExport,
    fillsDown: guess.fillsDown,
    isInCents,
    decisions,
  };
}

function holdsCents({ words }: ColumnProfile): boolean {
  return /\bcents$/.test(words);
}

/** A view has one product and a purchase an array of them, under the same last key. The array's path goes first. */
function listAlternatives(chosen: ColumnProfile, field: SourceField, profiles: readonly ColumnProfile[]) {
  const counterpart = profiles.find(
    (column) =>
      isLineField(field) &&
      column.path.at(-1) === chosen.path.at(-1) &&
      !column.isRepeated !== !chosen.isRepeated &&
      Number.isFinite(rankColumn(column, field)),
  );
  if (!counterpart) return [chosen];
  return chosen.isRepeated ? [chosen, counterpart] : [counterpart, chosen];
}
