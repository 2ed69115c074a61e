// Chooses how Hive reads each input file.

import type { EventSettings, FileRows } from '../../../../events/model.ts';
import { DATE_ORDERS } from '../../../../events/parse/time-spelling.ts';
import { mayNameErasedPerson } from '../../erase/hive-input.ts';
import type { InputFile } from '../../input/plan.ts';
import { getFileRange } from '../../input/read-blocks.ts';

/**
 * `plain` is a five-column file that needs only splitting at commas. `text` is any other delimited file or JSON lines that
 * Hive parses itself. A `converted` file reaches Hive through Millrace's parser.
 */
export type Reader = 'plain' | 'text' | 'converted';

/** The keys that Hive's JSON paths can have. */
const JSON_PATH_KEY = /^[\w -]+$/;

/** A `text` file may yet turn out to have a row that Hive does not support. `rows` are the jobs' counts for the file. */
export function chooseReader(file: InputFile, settings: EventSettings, rows: FileRows | undefined): Reader {
  // Hadoop decodes zstd only with native code.
  if (getFileRange(file).compression === 'zstd' || isWorkingCopy(file)) return 'converted';
  if (rows && mayNameErasedPerson(settings, rows)) return 'converted';
  if (file.fiveColumn && !rows?.irregular) return 'plain';
  return isReadableAsText(file, settings) ? 'text' : 'converted';
}

/** The copy of a Parquet file is Millrace's own work, so it does not count as read by Hive. */
function isWorkingCopy({ layout, path, original = path }: InputFile): boolean {
  return path !== original || (layout.format === 'delimited' && layout.packedNames !== undefined);
}

function isReadableAsText({ layout }: InputFile, settings: EventSettings): boolean {
  const { encoding = 'utf-8', timeFormat } = settings;
  if (layout.hasTransform || layout.adapter || settings.fillDown) return false;
  if (!/^utf-?8$/i.test(encoding) || !DATE_ORDERS.includes(timeFormat)) return false;
  if (layout.format === 'json')
    return Object.values(layout.paths)
      .flat(2)
      .every((key) => JSON_PATH_KEY.test(key ?? ''));
  // Before the data there may be a byte-order mark, and the header with its line end.
  const hasTitles = layout.dataStart > 3 + (layout.header === undefined ? 0 : Buffer.byteLength(layout.header) + 2);
  return !layout.paths && !hasTitles;
}
