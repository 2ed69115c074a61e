import { readFileSync } from 'node:fs';
import type { Emit, Mapper, Task } from 'millrace';
import { JsonDocuments, type JsonObject } from 'millrace';
import { flatten } from './flatten.ts';
import { ENTRIES, getTrackKey, type Snapshot } from './track.ts';

/** Country codes are up to half of a response, cost most of its parsing and are not needed. The last one stays. */
const MARKETS = /"available_markets":\[(?:"[A-Z][A-Z]",)+/g;
/** JSON allows these unescaped, but some line readers break at them. */
const LINE_LIKE = /[\x85\u2028\u2029]/g;

/** Sends each track of each response under its grain, and counts the other entries. */
export function mapper(task: Task, emit: Emit): Mapper {
  const getSnapshot = createSnapshotFinder(task);
  let file: string | undefined;
  let documents: JsonDocuments | undefined;

  const handle = (response: JsonObject, snapshot: Snapshot): void => {
    const entries = flatten(response, snapshot);
    task.count(ENTRIES, 'read', entries.length);
    for (const entry of entries) {
      if (typeof entry === 'string') task.count(ENTRIES, entry);
      else emit(getTrackKey(entry), JSON.stringify(entry).replace(LINE_LIKE, escapeCharacter));
    }
  };

  return {
    map(block) {
      if (block.file !== file || block.offset !== documents?.offset) {
        documents?.end();
        file = block.file;
        const snapshot = getSnapshot(file);
        documents = new JsonDocuments(file, (response) => handle(response, snapshot), { offset: block.offset, parse });
      }
      documents.push(block.bytes);
    },
    finish: () => documents?.end(),
  };
}

/** The parameters `genre` and `day` describe all input, unless `snapshots` names a side file that describes each file. */
function createSnapshotFinder(task: Task): (file: string) => Snapshot {
  const { params } = task;
  if (!params.snapshots) return () => ({ snapshot_day: params.day ?? null, genre: params.genre ?? null });
  const snapshots: Record<string, Snapshot> = JSON.parse(readFileSync(task.sideFile(params.snapshots), 'utf8'));
  return (file) => snapshots[file];
}

function parse(text: string): JsonObject {
  return JSON.parse(text.replace(MARKETS, '"available_markets":['));
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
