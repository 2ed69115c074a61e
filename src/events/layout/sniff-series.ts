import { isDeepStrictEqual } from 'node:util';
import { LF } from '../../formats/bytes/ascii.ts';
import { InputError } from '../../support/errors.ts';
import type { Layout } from './layout.ts';
import { type Candidates, type SniffedFile, sniffFile } from './sniff.ts';

/** Enough for a header and the rows that `requireReadableTimes` needs. */
const SHORT_HEAD_LINES = 16;

/** `sniffFile` for one set of candidates. */
export type Sniffer = (head: Buffer, file: string) => SniffedFile | undefined;

/** A run's delimited files are mostly alike, so a few lines decide where they give the layout of the file before. */
export function createSniffer(candidates: Candidates): Sniffer {
  let previous: Layout | undefined;
  return (head, file) => {
    const short = previous?.format === 'delimited' ? sniffShortHead(head, file, candidates) : undefined;
    if (short?.isRecognized && previous && isDeepStrictEqual(getShape(short.layout), getShape(previous))) return short;
    const sniffed = sniffFile(head, file, candidates);
    // A layout with paths depends on which keys its sample has.
    previous = sniffed?.isRecognized && !sniffed.layout.paths ? sniffed.layout : undefined;
    return sniffed;
  };
}

function sniffShortHead(head: Buffer, file: string, candidates: Candidates): SniffedFile | undefined {
  let end = 0;
  for (let line = 0; line < SHORT_HEAD_LINES; line++) {
    end = head.indexOf(LF, end) + 1;
    if (end === 0) return undefined;
  }
  try {
    const sniffed = sniffFile(head.subarray(0, end), file, candidates);
    // Titles, blank lines and malformed rows leave too few.
    return sniffed && sniffed.sampleRows.length >= SHORT_HEAD_LINES - 1 ? sniffed : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function getShape({ sampleNames, constants, ...shape }: Layout): object {
  return shape;
}
