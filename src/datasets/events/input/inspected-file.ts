import type { Candidates, SniffedFile } from '../../../events/layout/sniff.ts';
import type { InputStorage } from './input-storage.ts';
import type { ReadableFile } from './remote-content.ts';

/** A file and what its start shows. `path` is a working copy where the input is Parquet. */
export type InspectedFile = ReadableFile & SniffedFile;

export interface InspectionContext {
  candidates: Candidates;
  /** The digests of the candidates' transforms. */
  transformDigests: string[];
  /** A directory for working copies. */
  scratch: string;
  /** Required if a file is remote. */
  storage?: InputStorage;
}
