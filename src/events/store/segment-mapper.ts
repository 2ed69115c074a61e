import type { Emit, Mapper, Task } from '../../mapreduce/step.ts';
import { FILE } from '../fields.ts';
import { RecordDecoder } from '../group/records.ts';
import { EventTable } from '../group/table.ts';
import { createPartitioners, listRowSchemas } from '../identity/page-kinds.ts';
import type { StoreInput, TaskConfig } from '../steps/task-config.ts';
import { getStoreKey } from './keys.ts';
import { readPairs } from './pair-files.ts';
import { PREVIOUS_PREFIX } from './previous.ts';
import { INDEX_TAG, SELECTION_FILE } from './segment-format.ts';

/** A mapper whose input is records of segments. It shuffles the rows that it would have parsed from their files. */
export function createSegmentMapper(
  task: Task,
  { schema, partitionCount }: TaskConfig,
  { fileIds, previousFileIds, hasSelection }: StoreInput,
  emit: Emit,
): Mapper {
  const tables = listRowSchemas(schema).map((rowSchema) => new EventTable(rowSchema));
  const createSide = (ids: number[], prefix: string) => ({
    files: new Set(ids),
    partitioners: createPartitioners(schema, partitionCount, task.memory / 2, (partition, page) =>
      emit(prefix + partition, page),
    ),
  });
  const sides = [createSide(fileIds, ''), ...(previousFileIds ? [createSide(previousFileIds, PREVIOUS_PREFIX)] : [])];
  const selection = hasSelection ? new Map<number, number>() : undefined;
  if (selection) readPairs(task.sideFile(SELECTION_FILE), (key, partitionKey) => selection.set(key, partitionKey));

  function shuffleRows(kind: number): void {
    const table = tables[kind];
    const { user, text, size } = table;
    const files = table.slots[FILE];
    let partitionKey: number | undefined;
    for (let row = 0; row < size; row++) {
      if (row === 0 || user[row] !== user[row - 1]) {
        const key = getStoreKey(user[row], text);
        partitionKey = selection ? selection.get(key) : key;
      }
      if (partitionKey === undefined) continue;
      for (const side of sides)
        if (side.files.has(files[row])) side.partitioners[kind].addTableRow(partitionKey, table, row);
    }
    table.clear();
  }

  const decoder = new RecordDecoder((tag, content) => tag !== INDEX_TAG && tables[tag].load(content));
  return {
    map({ bytes }) {
      decoder.decode(bytes);
      for (const kind of tables.keys()) shuffleRows(kind);
    },
    finish() {
      decoder.finish();
      for (const partitioner of sides.flatMap(({ partitioners }) => partitioners)) partitioner.finish();
    },
  };
}
