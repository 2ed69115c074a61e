import { InputError } from '../../support/errors.ts';
import { matchesPathEnd } from '../input-patterns.ts';
import type { Input } from '../io/input.ts';
import { BatchBuffer } from '../shuffle/batch-buffer.ts';
import { BatchEmitter } from '../shuffle/batch-emitter.ts';
import type { Key } from '../shuffle/keys.ts';
import { MAX_LINE_BYTES, type Mapper } from '../step.ts';
import { createBroadcastJoin } from './broadcast-join.ts';
import { checkKeyTypes, JoinKeyReader, KEY_TYPES_KEY } from './join-keys.ts';
import type { Shuffle } from './plan.ts';

/** One of a join's two inputs. */
export interface JoinSide<T, K> {
  /** A glob that the ends of its files' paths match, such as `orders*.csv` or `orders/*`. */
  files: string;
  format: Input<T>;
  /** As in SQL, a key that is null or has a null part matches nothing. An empty CSV cell counts as null. */
  key(record: T): K | null | undefined;
}

/** Which records are kept without a match, as in SQL. */
export type JoinType = 'inner' | 'left' | 'right' | 'full';

export type Joined<L, R, Type extends JoinType> = [
  left: Type extends 'right' | 'full' ? L | undefined : L,
  right: Type extends 'left' | 'full' ? R | undefined : R,
];

/** The left side and the right side. */
export type JoinSides = readonly [JoinSide<unknown, Key>, JoinSide<unknown, Key>];

/** A record with the index of its side. */
type SideRecord = [side: number, record: unknown];

const JOIN_TYPES = ['inner', 'left', 'right', 'full'];
const ENCODED_NULL_KEY = '0';

/** Reads each file in the format of the side that its name matches. */
export function createJoinInput(sides: JoinSides): Input<SideRecord> {
  const formats = sides.map(({ format }) => format);
  return {
    wholeFiles: formats.some((format) => format.wholeFiles),
    speculativeSplits: formats.every((format) => format.speculativeSplits || !format.wholeFiles),
    maxLineBytes: Math.max(...formats.map((format) => format.maxLineBytes ?? MAX_LINE_BYTES)),
    inputPatterns: sides.map(({ files, format }) => ({ ...format.inputPatterns?.[0], files })),
    open(push, task) {
      const mappers = formats.map((format, side): Mapper => format.open((record) => push([side, record]), task));
      const sideByFile = new Map<string, number>();
      return {
        map: (block) => mappers[sideByFile.getOrInsertComputed(block.file, (file) => findSide(file, sides))].map(block),
        finish() {
          for (const mapper of mappers) mapper.finish?.();
        },
      };
    },
  };
}

/** The shuffle of `join`, which pairs each key's left and right records. Neither side has to fit in memory. */
export function createJoinShuffle(sides: JoinSides, type: JoinType): Shuffle<SideRecord, [unknown, unknown], unknown> {
  if (!JOIN_TYPES.includes(type)) throw new TypeError(`A join's type is one of ${JOIN_TYPES.join(', ')}, not ${type}.`);
  const keepsUnmatched = [type === 'left' || type === 'full', type === 'right' || type === 'full'];
  return {
    // No single mapper knows which records of the broadcast side have no match.
    broadcasts: sides.map((_, buildSide) =>
      keepsUnmatched[buildSide]
        ? undefined
        : (next, { task }) =>
            createBroadcastJoin(next, {
              sides,
              buildSide,
              keepsUnmatched: keepsUnmatched[1 - buildSide],
              memory: task.memory,
            }),
    ),
    send(emit, { task }) {
      const emitters = sides.map((_, side) => new BatchEmitter(emit, task.memory / 2, side));
      const keyReaders = sides.map((side) => new JoinKeyReader(side));
      return {
        push(sideRecord) {
          const side = sideRecord[0];
          const key = keyReaders[side].readKey(sideRecord[1]);
          if (key !== null || keepsUnmatched[side]) emitters[side].add(key, sideRecord[1]);
        },
        finish() {
          for (const emitter of emitters) emitter.flush();
          emit(KEY_TYPES_KEY, JSON.stringify(keyReaders.map((reader) => reader.listTypeNames())));
        },
      };
    },
    receive(next, { task }) {
      const [lefts, rights] = [new BatchBuffer(task), new BatchBuffer(task)];
      let right: unknown;
      const pushMatch = (left: unknown): void => next.push([left, right]);
      const pushMatches = (record: unknown): void => {
        right = record;
        lefts.forEach(pushMatch);
      };
      return {
        reduce(key, batches) {
          if (key === KEY_TYPES_KEY)
            return checkKeyTypes(
              Array.from(batches, (report) => JSON.parse(report.toString())),
              sides,
            );
          try {
            for (const batch of batches) (batch[0] === 0 ? lefts : rights).add(batch);
            if (key !== ENCODED_NULL_KEY && !lefts.isEmpty && !rights.isEmpty) return rights.forEach(pushMatches);
            if (keepsUnmatched[1]) rights.forEach((record) => void next.push([undefined, record]));
            if (keepsUnmatched[0]) lefts.forEach((record) => void next.push([record, undefined]));
          } finally {
            lefts.clear();
            rights.clear();
          }
        },
        finish: () => next.finish(),
      };
    },
  };
}

function findSide(file: string, sides: JoinSides): number {
  const matches = sides.map(({ files }) => matchesPathEnd(file, files));
  if (matches[0] !== matches[1]) return matches.indexOf(true);
  if (file === '-')
    throw new InputError('A join selects its sides by file name, so give the mapper files as arguments.');
  throw new InputError(`${file} must match exactly one of the join's sides: ${sides[0].files} or ${sides[1].files}.`);
}
