import { existsSync, readFileSync } from 'node:fs';
import { join, matchesGlob, resolve, sep } from 'node:path';
import { readRecord } from '../../../pipeline/runs/record.ts';
import { parseLocation } from '../../../storage/location.ts';
import type { Reuse } from '../store/reuse.ts';
import { EventTableReader, INPUTS_FILE } from '../table-reader.ts';

/** One input file of a run. A run of version 0.1 recorded at most its name and size. */
export interface ManifestFile {
  name: string;
  /** The absolute path or the remote address. It is the name for a stream. */
  address: string;
  bytes?: number;
  /** Unix milliseconds. */
  modified?: number;
  /** See `Entry.identity`. */
  identity?: string;
  /** Absent unless the file is uncompressed text. */
  hasFinalLineEnd?: boolean;
}

/** The contents of a run's `inputs.json`. The optional entries are unknown for a run of version 0.1. */
export interface InputManifest {
  /** The inputs as they were named, with absolute paths. Empty if one was a stream. */
  namedInputs?: string[];
  files: ManifestFile[];
  /** The names of the files that have no header and no rows. */
  emptyFiles?: string[];
  /** A digest of the settings that affect the tables. */
  settingsDigest?: string;
  /** The local day on which the run started. */
  startDay?: string;
  reuse?: Reuse;
}

/** Reads the manifest in a run's directory, or derives it from the files of version 0.1. */
export function readManifest(directory: string): InputManifest {
  const path = join(directory, INPUTS_FILE);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8'));
  const sizes = new Map(readRecord(directory).inputs.map(({ name, bytes }) => [name, bytes]));
  const { files } = new EventTableReader(directory).accounting;
  return { files: files.map(({ file }) => ({ name: file, address: toAddress(file), bytes: sizes.get(file) })) };
}

/** An input as an absolute path, or as a remote address without a final slash. */
export function toAddress(input: string): string {
  return parseLocation(input).scheme === 'file' ? resolve(input) : input.replace(/\/+$/, '');
}

/** Whether every input that was named for the `previous` run is named for the `current` one. */
export function isRecurring(previous: InputManifest, { namedInputs = [] }: InputManifest): boolean {
  const named = new Set(namedInputs);
  if (previous.namedInputs)
    return previous.namedInputs.length > 0 && previous.namedInputs.every((input) => named.has(input));
  const isNamed = (address: string) =>
    named.has(address) || namedInputs.some((input) => address.startsWith(input + sep) || matchesGlob(address, input));
  return previous.files.every(({ address }) => isNamed(address));
}
