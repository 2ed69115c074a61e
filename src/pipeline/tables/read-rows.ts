import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { unescapeFormula } from '../../formats/csv/format.ts';
import { formatObjectLiteral } from '../../formats/object-literal.ts';
import { COLUMN_TYPES } from '../../tables/column-types.ts';
import type { Columns, TableDefinition, TableRow } from '../../tables/definition.ts';
import { getTableFileName, listColumnNames } from '../../tables/lookup.ts';

const CHUNK_BYTES = 1 << 16;
const MAX_ROW_CHARACTERS = 1 << 22;

type RowFactory = (match: RegExpExecArray) => TableRow;

const rowFactories = new WeakMap<Columns, RowFactory>();

/** Streams the typed rows of a table's file. It throws at a header or row that does not match the definition. */
export function* readTableRows<C extends Columns>(
  directory: string,
  table: TableDefinition<C>,
): Generator<TableRow<C>> {
  const [file, names, types] = [getTableFileName(table), listColumnNames(table), Object.values(table.columns)];
  const header = names.join(',');
  const rowPattern = new RegExp(`${types.map((type) => `(${COLUMN_TYPES[type].pattern}|)`).join(',')}\n`, 'y');
  const createRow = rowFactories.getOrInsertComputed(table.columns, compileRowFactory);
  let text: string | undefined;
  let rowCount = 0;
  for (const chunk of readTextChunks(join(directory, file))) {
    if (text === undefined && !chunk.startsWith(`${header}\n`)) break;
    text = text === undefined ? chunk.slice(header.length + 1) : text + chunk;
    let offset = 0;
    for (let cells = rowPattern.exec(text); cells; cells = rowPattern.exec(text)) {
      offset = rowPattern.lastIndex;
      rowCount++;
      yield createRow(cells) as TableRow<C>;
    }
    text = text.slice(offset);
    if (text.length > MAX_ROW_CHARACTERS) break;
  }
  if (text === undefined) throw new Error(`${file} does not start with the header ${header}`);
  if (text !== '') throw new Error(`${file}, line ${rowCount + 2}, is not a row of ${header}`);
}

/** The exact text of a CSV cell, without its quotes and its formula escape. */
export function decodeTextCell(cell: string): string {
  return unescapeFormula(cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell);
}

/** A function from a row pattern's match to the row. Only a `text` cell can have quotes or a formula escape. */
function compileRowFactory(columns: Columns): RowFactory {
  const properties = Object.entries(columns).map(([name, type], index): [string, string] => {
    const cell = `match[${index + 1}]`;
    if (type === 'count') return [name, `${cell} === '' ? null : Number(${cell})`];
    return [name, type === 'text' ? `decodeTextCell(${cell})` : cell];
  });
  return new Function('decodeTextCell', `return (match) => (${formatObjectLiteral(properties)})`)(decodeTextCell);
}

function* readTextChunks(path: string): Generator<string> {
  using cleanUp = new DisposableStack();
  const descriptor = cleanUp.adopt(openSync(path, 'r'), closeSync);
  const [buffer, decoder] = [Buffer.allocUnsafe(CHUNK_BYTES), new StringDecoder()];
  for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
    yield decoder.write(buffer.subarray(0, length));
  }
}
