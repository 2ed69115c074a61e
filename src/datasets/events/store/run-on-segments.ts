import type { EventSchema } from '../../../events/schema.ts';
import { SELECTION_FILE } from '../../../events/store/segment-format.ts';
import { sumBy } from '../../../support/sum.ts';
import type { EventsResult } from '../compute/events-run.ts';
import { runTasks } from '../compute/run-tasks.ts';
import type { StoreRun } from './location.ts';
import type { Segment, StoredFile } from './manifest.ts';
import { listPaths } from './parts.ts';
import type { Selection } from './selection.ts';

export interface SegmentInput {
  segments: readonly Segment[];
  /** The files whose rows the job gets. */
  files: readonly StoredFile[];
  /** With a selection: the files with which the job folds the selected users a second time. */
  previousFiles?: readonly StoredFile[];
  selection?: Selection;
  writesSegment?: 'indexed';
}

/** Runs a job that groups by user on stored rows, which have the schema `run.schema`. */
export function runOnSegments(bundle: string, input: SegmentInput, run: StoreRun): Promise<EventsResult> {
  const { segments, files, previousFiles, selection, writesSegment } = input;
  const parts = selection?.parts ?? segments.flatMap(({ parts }) => parts.rows);
  return runTasks(bundle, run, {
    inputs: listPaths(parts),
    inputBytes: sumBy(parts, ({ bytes }) => bytes),
    sideFiles: selection && { [SELECTION_FILE]: selection.file },
    config: {
      schema: run.schema as EventSchema,
      files: {},
      storeInput: {
        fileIds: files.map(({ id }) => id),
        previousFileIds: previousFiles?.map(({ id }) => id),
        hasSelection: selection !== undefined,
      },
      writesSegment,
    },
  });
}
