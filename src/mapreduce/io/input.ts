import { JsonLineParser } from '../../formats/json/line-parser.ts';
import { InputError } from '../../support/errors.ts';
import type { Mapper, Step, Task } from '../step.ts';
import { createLineError, createLineReader, createUtf8Converter, type TextOptions } from './lines.ts';

/** How files become records. */
export interface Input<T> extends Pick<Step, 'maxLineBytes' | 'expects' | 'speculativeSplits' | 'inputPatterns'> {
  open(push: (record: T) => void, task: Task): Mapper;
  wholeFiles?: boolean;
  /** The format cannot distinguish an empty string from null. */
  emptyIsNull?: boolean;
}

export interface LineOptions extends TextOptions {
  /** A longer line is an error. The default is 1 MiB. */
  maxLineBytes?: number;
}

export interface JsonOptions extends LineOptions {
  /** The dotted paths of the fields to read, such as `context.page.url`. The default is all fields. */
  fields?: readonly string[];
}

export interface ParquetOptions<T> extends Pick<LineOptions, 'maxLineBytes'> {
  /** The top-level columns to read. The default is all columns. */
  columns?: readonly (unknown extends T ? string : keyof T & string)[];
}

const PARQUET_MAGIC = 'PAR1';

/** Reads lines, without their terminators. */
export function fromText(options: LineOptions = {}): Input<string> {
  return {
    maxLineBytes: options.maxLineBytes,
    open: (push) => ({ map: createLineReader(options, (line) => push(line)) }),
  };
}

/** Reads one JSON value per line, and skips blank lines. An integer beyond 2^53 is a bigint. `T` is not checked. */
export function fromJson<T = unknown>(options: JsonOptions = {}): Input<T> {
  return { maxLineBytes: options.maxLineBytes, open: (push) => createJsonMapper(options, push) };
}

/** Reads Parquet rows as objects. `millrace job run` converts the files to JSON lines first. `T` is not checked. */
export function fromParquet<T = unknown>({ columns, maxLineBytes }: ParquetOptions<T> = {}): Input<T> {
  return {
    maxLineBytes,
    inputPatterns: [{ parquet: { columns } }],
    open(push) {
      const mapper = createJsonMapper({}, push);
      return {
        map(block) {
          if (block.offset === 0 && block.bytes.toString('latin1', 0, PARQUET_MAGIC.length) === PARQUET_MAGIC)
            throw new InputError('Only `millrace job run` reads Parquet. Give a mapper the rows as JSON lines.');
          mapper.map(block);
        },
      };
    },
  };
}

function createJsonMapper<T>(options: JsonOptions, push: (record: T) => void): Mapper {
  const parser = new JsonLineParser(options.fields);
  const toUtf8 = createUtf8Converter(options);
  return {
    map(block) {
      const bytes = toUtf8(block);
      parser.push(bytes);
      try {
        for (let value = parser.nextValue(); value !== undefined; value = parser.nextValue()) push(value as T);
      } catch (error) {
        throw createLineError(error, block, bytes, parser.lineStart);
      }
    },
  };
}
