import { findSkipReason, type StageConditions, type StageNode } from './graph.ts';
import type { StageRecord } from './runs/record.ts';

/** Creates the record of each dataset stage in a run: skipped, finished by an earlier process, or pending. */
export async function selectStages(
  graph: readonly StageNode[],
  conditions: StageConditions,
  earlierRecords: readonly StageRecord[],
  getVersion: (node: StageNode) => Promise<string> | undefined,
): Promise<StageRecord[]> {
  const records: StageRecord[] = [];
  for (const node of graph.filter(({ stage }) => stage)) {
    const { name, needs } = node;
    const reason = findSkipReason(graph, name, conditions);
    if (reason?.isReported) records.push({ name, status: 'skipped', note: reason.message });
    if (reason) continue;
    const version = await getVersion(node);
    const earlier = earlierRecords.find((record) => record.name === name && record.status === 'finished');
    const areNeedsFinished = records.every((record) => !needs.includes(record.name) || record.status === 'finished');
    records.push(
      earlier && earlier.version === version && areNeedsFinished ? earlier : { name, status: 'pending', version },
    );
  }
  return records;
}
