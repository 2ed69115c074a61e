import { CsvParser } from '../../formats/csv/parser.ts';
import { InputError } from '../../support/errors.ts';
import { type Block, MAX_LINE_BYTES, type Mapper } from '../step.ts';
import { type Columns, compileRowReader, findColumnIndexes, type RowOf } from './csv-columns.ts';
import type { Input, LineOptions } from './input.ts';
import { createLineError, createUtf8Converter } from './lines.ts';

export interface CsvOptions extends LineOptions {
  separator?: string;
  /** False if the files have none. Their columns are then exactly those given, in that order. */
  header?: boolean;
  /**
   * By default a runner splits a file among mappers where that is safe. `false` gives each file to one mapper. `true`
   * allows any split: the columns must then be exactly those given, in that order, and no cell may span lines.
   */
  splittable?: boolean;
}

/** Reads rows as objects. Columns are found by name in each file's header, and other columns are skipped. */
export function fromCsv<C extends Columns>(columns: C, options: CsvOptions = {}): Input<RowOf<C>> {
  if (options.separator === '' || /["\r\n]/.test(options.separator ?? ''))
    throw new TypeError('A CSV separator cannot be empty, or contain a quote or a line terminator.');
  return {
    wholeFiles: !options.splittable,
    speculativeSplits: options.splittable === undefined,
    emptyIsNull: true,
    maxLineBytes: options.maxLineBytes,
    open: (push) => createCsvMapper(columns, options, push as (row: unknown) => void),
  };
}

function createCsvMapper(columns: Columns, options: CsvOptions, push: (row: unknown) => void): Mapper {
  const { separator = ',', header = true, splittable = false, maxLineBytes = MAX_LINE_BYTES } = options;
  const names = Object.keys(columns);
  const parser = new CsvParser(separator);
  const toUtf8 = createUtf8Converter(options);
  const readersByIndexes = new Map<string, (parser: CsvParser) => unknown>();
  /** Undefined until the file's header has been read. */
  let readRow: ((parser: CsvParser) => unknown) | undefined;
  let cellCount = 0;
  let file: string | undefined;
  let nextOffset = 0;

  const setHeader = (cells: readonly string[]): void => {
    if (splittable && JSON.stringify(cells) !== JSON.stringify(names))
      throw new InputError(`Expected a CSV header with exactly these columns: ${names.join(', ')}.`);
    const indexes = findColumnIndexes(columns, cells);
    readRow = readersByIndexes.getOrInsertComputed(indexes.join(), () => compileRowReader(columns, indexes));
    cellCount = cells.length;
  };

  const readRows = (): void => {
    while (parser.nextRow()) {
      if (parser.rowStart === parser.rowEnd) continue;
      if (!readRow) setHeader(parser.getCells());
      else if (parser.cellCount === cellCount) push(readRow(parser));
      else throw new InputError(`Expected ${cellCount} CSV cells, and got ${parser.cellCount}.`);
    }
    if (parser.incompleteRowBytes > 0 && splittable)
      throw new InputError('A CSV cell spans lines, so the file is not splittable.');
    if (parser.incompleteRowBytes > maxLineBytes)
      throw new InputError(`A CSV quote is still open after ${maxLineBytes} bytes.`);
  };

  const readBlock = (block: Block): void => {
    parser.push(toUtf8(block));
    try {
      readRows();
    } catch (error) {
      throw createLineError(error, block, parser.bytes, parser.rowStart);
    }
  };

  /** A speculative split that starts inside a cell is detected here, at the end of the range before it. */
  const endRange = (): void => {
    if (parser.incompleteRowBytes > 0) throw new InputError(`${file} ends inside a quoted CSV cell.`);
  };

  const startRange = (block: Block): void => {
    endRange();
    file = block.file;
    readRow = undefined;
    if (!header || (splittable && block.offset > 0)) setHeader(names);
    if (block.offset === 0 || splittable) return;
    if (!block.header) throw new InputError(`${file} was split, and its format is not splittable.`);
    if (header) readBlock({ bytes: block.header, file, offset: 0 });
  };

  return {
    map(block) {
      if (block.file !== file || block.offset !== nextOffset) startRange(block);
      nextOffset = block.offset + block.bytes.length;
      readBlock(block);
    },
    finish: endRange,
  };
}
