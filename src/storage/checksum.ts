import { createHash, hash } from 'node:crypto';
import { crc32 } from 'node:zlib';

/** HDFS's checksum of a file. `bytes` is hexadecimal. */
export interface Checksum {
  algorithm: string;
  bytes: string;
}

/** Computes one kind of checksum. */
interface Hasher {
  update(chunk: Uint8Array): void;
  matches(bytes: string): boolean;
}

const CRC_BYTES = 4;
const MD5_BYTES = 16;
const COMPOSITE_CRC = 'COMPOSITE-CRC32';
/** The checksums of a file with HDFS's default block size: of any size, of one block, and of several. */
const DEFAULT_ALGORITHMS = [COMPOSITE_CRC, 'MD5-of-0MD5-of-512CRC32', 'MD5-of-262144MD5-of-512CRC32'];

/** Whether the checksum differs from that of `chunks`. Only one made of CRC-32s can; an encrypted file has none. */
export async function isChecksumMismatch(
  { algorithm, bytes }: Checksum,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<boolean> {
  const hasher = createHasher(algorithm);
  if (!hasher) return false;
  for await (const chunk of chunks) hasher.update(chunk);
  return !hasher.matches(bytes);
}

/** The length and the default checksums of content that is read only once. */
export class StreamChecksum {
  byteCount = 0;
  readonly #hashers = [createCrcHasher(), createBlockMd5Hasher(512, 262_144)];

  update(chunk: Uint8Array): void {
    this.byteCount += chunk.length;
    for (const hasher of this.#hashers) hasher.update(chunk);
  }

  /** False for any algorithm but the default ones. */
  isMismatch({ algorithm, bytes }: Checksum): boolean {
    const hasher = this.#hashers[algorithm === COMPOSITE_CRC ? 0 : 1];
    const isOneLargeBlock = algorithm === DEFAULT_ALGORITHMS[1] && this.byteCount > 512 * 262_144;
    return DEFAULT_ALGORITHMS.includes(algorithm) && !isOneLargeBlock && !hasher.matches(bytes);
  }
}

function createHasher(algorithm: string): Hasher | undefined {
  if (algorithm === COMPOSITE_CRC) return createCrcHasher();
  // WebHDFS returns this algorithm whatever the cluster's settings. For a file of one block it reports 0 CRCs per block.
  const [, perBlock, perCrc] = /^MD5-of-(\d+)MD5-of-([1-9]\d*)CRC32$/.exec(algorithm) ?? [];
  return perCrc === undefined ? undefined : createBlockMd5Hasher(Number(perCrc), Number(perBlock) || Infinity);
}

function createCrcHasher(): Hasher {
  let crc = 0;
  return {
    update(chunk) {
      crc = crc32(chunk, crc);
    },
    matches: (bytes) => crc === Number.parseInt(bytes, 16),
  };
}

function createBlockMd5Hasher(bytesPerCrc: number, crcsPerBlock: number): Hasher {
  const digests: Buffer[] = [];
  let [block, crcsInBlock] = [createHash('md5'), 0];
  let remainder: Uint8Array = Buffer.alloc(0);
  function addCrcs(allCrcs: Buffer): void {
    for (let crcs = allCrcs; crcs.length > 0; ) {
      if (crcsInBlock === crcsPerBlock) {
        digests.push(block.digest());
        [block, crcsInBlock] = [createHash('md5'), 0];
      }
      const blockCrcs = crcs.subarray(0, (crcsPerBlock - crcsInBlock) * CRC_BYTES);
      block.update(blockCrcs);
      crcsInBlock += blockCrcs.length / CRC_BYTES;
      crcs = crcs.subarray(blockCrcs.length);
    }
  }
  return {
    update(chunk) {
      const bytes = remainder.length > 0 ? Buffer.concat([remainder, chunk]) : chunk;
      const end = bytes.length - (bytes.length % bytesPerCrc);
      addCrcs(computeCrcs(bytes.subarray(0, end), bytesPerCrc));
      remainder = Buffer.from(bytes.subarray(end));
    },
    matches(bytes) {
      addCrcs(computeCrcs(remainder, bytesPerCrc));
      digests.push(block.digest());
      // Hadoop hashes the whole of a buffer that starts at 32 bytes and doubles, its unused end included.
      const bufferBytes = Math.max(32, 2 ** Math.ceil(Math.log2(digests.length * MD5_BYTES)));
      return bytes.includes(hash('md5', Buffer.concat(digests, bufferBytes)));
    },
  };
}

function computeCrcs(chunk: Uint8Array, bytesPerCrc: number): Buffer {
  const crcs = Buffer.allocUnsafe(Math.ceil(chunk.length / bytesPerCrc) * CRC_BYTES);
  const { buffer, byteOffset, length } = chunk;
  for (let inputOffset = 0, outputOffset = 0; inputOffset < length; inputOffset += bytesPerCrc) {
    outputOffset = crcs.writeUInt32BE(
      crc32(new Uint8Array(buffer, byteOffset + inputOffset, Math.min(bytesPerCrc, length - inputOffset))),
      outputOffset,
    );
  }
  return crcs;
}
