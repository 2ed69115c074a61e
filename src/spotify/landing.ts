import { relative } from 'node:path/posix';
import { findFiles } from '../storage/find-files.ts';
import { openStorage, parseLocation } from '../storage/location.ts';
import { InputError } from '../support/errors.ts';

const GENRE_AND_DAY = /^([^/\p{Cc}]+)\/(\d{4}-\d\d-\d\d)\/[^/]+$/u;
/** Group 1 is the extension of a compression format that cannot be read. */
const RESPONSE_FILE = /\.(?:json|jsonl|ndjson)(?:\.(?:gz|zstd?)|(\.(?:br|bz2|lz4|snappy|xz|zip|7z)))?$/i;

/** A file of saved responses. */
export interface LandedFile {
  genre: string;
  day: string;
  /** A path in the landing directory's `Storage`. */
  path: string;
  bytes: number;
  modified: number;
}

/** The path of a fetched snapshot. It is a single file, because every `Storage` writes a file atomically. */
export function getSnapshotPath(root: string, genre: string, day: string): string {
  return `${root}/${genre}/${day}/responses.json`;
}

/** The responses under a directory or `s3://` prefix. They may be compressed. A JSON file outside the layout is an error. */
export async function listLanding(landing: string): Promise<LandedFile[]> {
  const location = parseLocation(landing);
  const files = await findFiles(await openStorage(location), location.path);
  return files
    .filter(({ path }) => RESPONSE_FILE.test(path))
    .map(({ path, bytes, modified }) => {
      const name = relative(location.path, path);
      const unsupportedExtension = RESPONSE_FILE.exec(name)?.[1];
      if (unsupportedExtension) {
        throw new InputError(
          `Cannot read ${landing}/${name}: expected plain JSON, gzip or zstd, but found ${unsupportedExtension}`,
        );
      }
      const [, genre, day] = GENRE_AND_DAY.exec(name) ?? [];
      if (!genre || !isValidDay(day)) {
        throw new InputError(
          `${landing}/${name} is not a valid path for Spotify responses: expected DIR/GENRE/YYYY-MM-DD/*.json`,
        );
      }
      return { genre, day, path, bytes, modified };
    });
}

/** The UTC day of a snapshot taken at `milliseconds`, which is independent of the host's time zone. */
export function getSnapshotDay(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 10);
}

function isValidDay(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && getSnapshotDay(time) === text;
}
