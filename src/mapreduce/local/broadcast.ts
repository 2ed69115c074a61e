import { sumBy } from '../../support/sum.ts';
import type { FileRange } from '../blocks/file-range.ts';
import { matchesPathEnd } from '../input-patterns.ts';
import type { StepManifest } from '../manifest.ts';
import { estimateTextBytes } from './splits.ts';

/** The files that every mapper reads first, and the index of their input pattern. */
export interface Broadcast {
  patternIndex: number;
  files: FileRange[];
}

/** Parsed records take several times the memory of their text. */
const TEXT_SHARE = 1 / 12;

/** Selects the smaller input of a join for broadcasting, if the step allows that and it fits in `taskMemory`. */
export function planBroadcast(
  step: StepManifest,
  files: readonly FileRange[],
  taskMemory: number,
): Broadcast | undefined {
  const maxBytes = Math.min(taskMemory * TEXT_SHARE, sumBy(files, estimateTextBytes) / 2);
  return step.broadcastPatterns
    .map((patternIndex) => {
      const glob = step.inputPatterns?.[patternIndex].files as string;
      return { patternIndex, files: files.filter(({ file }) => matchesPathEnd(file, glob)) };
    })
    .find((candidate) => sumBy(candidate.files, estimateTextBytes) <= maxBytes);
}
