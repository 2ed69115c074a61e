import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { decodeRecord } from '../group/records.ts';
import { toIntegers } from './pair-files.ts';
import { FIRST_BUCKET, getBucket, getKeyBit, PARTITION, PARTITION_COUNT } from './segment-format.ts';

/** One mapper reads each file. */
const OUTPUT_FILE_BYTES = 4 << 20;
const MIN_INDEX_BYTES = 16 << 10;

/**
 * Copies the buckets that may hold `keys`, which ascend, to files that start with `outputPrefix`, and returns those files.
 * Of the other buckets it reads nothing.
 */
export function selectBuckets(segmentFiles: readonly string[], keys: Int32Array, outputPrefix: string): string[] {
  const outputFiles: string[] = [];
  const buffer = new ByteBuilder();
  const flush = (): void => {
    outputFiles.push(`${outputPrefix}-${outputFiles.length}`);
    writeFileSync(outputFiles[outputFiles.length - 1], buffer.getContent());
    buffer.length = 0;
  };
  const keysByPartitionCount = new Map<number, Map<number, number[]>>();
  const groupKeys = (partitionCount: number) => Map.groupBy(keys, (key) => key & (partitionCount - 1));

  for (const file of segmentFiles) {
    using cleanUp = new DisposableStack();
    const input = cleanUp.adopt(openSync(file, 'r'), closeSync);
    for (let position = 0, { size } = fstatSync(input); position < size; ) {
      const { index, indexBytes } = readIndex(input, position);
      const partitions = keysByPartitionCount.getOrInsertComputed(index[PARTITION_COUNT], groupKeys);
      const chunkKeys = partitions.get(index[PARTITION]) ?? [];
      const bucketCount = (index.length - FIRST_BUCKET) / 2;
      const bucketBits = Math.log2(bucketCount);
      position += indexBytes;
      for (let bucket = 0, next = 0; bucket < bucketCount; bucket++) {
        const length = index[FIRST_BUCKET + 2 * bucket];
        let keyBits = 0;
        while (next < chunkKeys.length && getBucket(chunkKeys[next], bucketBits) === bucket)
          keyBits |= getKeyBit(chunkKeys[next++]);
        if (keyBits & index[FIRST_BUCKET + 2 * bucket + 1]) appendRange(buffer, input, position, length);
        position += length;
      }
      if (buffer.length >= OUTPUT_FILE_BYTES) flush();
    }
  }
  if (buffer.length > 0) flush();
  return outputFiles;
}

function appendRange(buffer: ByteBuilder, descriptor: number, position: number, length: number): void {
  buffer.reserve(length);
  if (readSync(descriptor, buffer.bytes, buffer.length, length, position) < length)
    throw new Error('A segment of the event store is shorter than its index says.');
  buffer.length += length;
}

function readIndex(descriptor: number, position: number): { index: Int32Array; indexBytes: number } {
  for (const length of [MIN_INDEX_BYTES, 64 * MIN_INDEX_BYTES]) {
    const bytes = Buffer.allocUnsafe(length);
    let index: Int32Array | undefined;
    const indexBytes = decodeRecord(
      bytes.subarray(0, readSync(descriptor, bytes, 0, length, position)),
      0,
      (_, content) => {
        index = toIntegers(content);
      },
    );
    if (index) return { index, indexBytes };
  }
  throw new Error('An index of the event store is incomplete, so it has no checksum.');
}
