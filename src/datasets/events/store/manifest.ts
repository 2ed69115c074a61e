import { readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { OptionalField } from '../../../events/fields.ts';
import type { StatisticsJson } from '../../../events/row-statistics.ts';
import type { EventSchema } from '../../../events/schema.ts';
import type { SEGMENT_OUTPUTS } from '../../../events/store/segment-format.ts';

/** One file of the store. */
export interface Part {
  /** An `hdfs://` address, or a local path. In a committed manifest that is relative to the store's directory. */
  path: string;
  bytes: number;
  /** Absent where each record has its own. */
  checksum?: number;
}

/** An input file whose rows are in a segment. */
export interface StoredFile {
  /** The tag of its rows. It is never given to another file. */
  id: number;
  /** A digest of its name, identity and layout. Absent if the file could change and keep those. */
  version?: string;
  /** The start of the run that read it, in Unix seconds. */
  startedAt: number;
  statistics: StatisticsJson;
}

export interface Segment {
  parts: Record<keyof typeof SEGMENT_OUTPUTS, Part[]>;
  /** The files that it was written with, of which some may have gone since. */
  fileIds: number[];
  rowCount: number;
  /** Without an index it has no keys either, and is read whole. */
  isIndexed: boolean;
}

/** The sum of all users' contributions. */
export interface Totals {
  /** By output of the tables' job. */
  parts: Record<string, Part[]>;
  /** Those of the reducers. */
  statistics: StatisticsJson;
  rowCounts: { kept: number; duplicate: number };
}

export interface StoreManifest {
  /** A digest of the code and settings that determine the segments. */
  parseKey: string;
  /** A digest of the further ones that determine the totals. Absent if the totals cannot be reused. */
  foldKey?: string;
  schema: EventSchema;
  /** The optional fields that only the jobs found. */
  lateFields: OptionalField[];
  nextFileId: number;
  files: StoredFile[];
  /** The oldest first. */
  segments: Segment[];
  totals: Totals;
}

/** Every part that a manifest refers to. */
export function listParts({ segments, totals }: StoreManifest): Part[] {
  return [...segments, totals].flatMap(({ parts }) => Object.values(parts).flat());
}

/** A manifest as a file's content: a line with a checksum, then JSON. */
export function formatManifest(manifest: StoreManifest): string {
  const json = JSON.stringify(manifest);
  return `${crc32(json)}\n${json}`;
}

export function writeManifest(path: string, manifest: StoreManifest): void {
  writeFileSync(path, formatManifest(manifest));
}

/** Throws unless the manifest has its checksum. */
export function readManifest(path: string): StoreManifest {
  const [checksum, json = ''] = readFileSync(path, 'utf8').split('\n');
  if (checksum !== String(crc32(json))) throw new Error(`${path} does not match its checksum.`);
  return JSON.parse(json);
}
