import { stat } from 'node:fs/promises';
import { RunError } from '../support/errors.ts';
import { type Checksum, isChecksumMismatch, StreamChecksum } from './checksum.ts';
import { readChunks } from './local.ts';
import { getTemporaryPath, type Hdfs, type OpenStream } from './storage.ts';

/** The content of a new file. */
export type Content = { file: string } | { bytes: Uint8Array } | { open: OpenStream };

/** The primitive operations of an HDFS client, on which atomic writes are built. */
export interface HdfsClient extends Omit<Hdfs, 'write' | 'writeStream' | 'upload'> {
  /** Overwrites. An interrupted call may leave a short file. */
  create(path: string, content: Content, onSent?: (bytes: number) => void): Promise<void>;
  checksum(path: string): Promise<Checksum | undefined>;
}

/** What a written file is verified against. */
interface Expectation {
  getByteCount(): number;
  isMismatch(checksum: Checksum): boolean | Promise<boolean>;
}

/** Adds atomic writes to `client`: a file is written under a temporary name, verified, and renamed. */
export function createHdfs(client: HdfsClient): Hdfs {
  async function writeVerified(
    path: string,
    content: Content,
    expected: Expectation,
    onSent?: (bytes: number) => void,
  ): Promise<void> {
    const temporaryPath = getTemporaryPath(path);
    try {
      await client.create(temporaryPath, content, onSent);
      const [entry, checksum] = await Promise.all([client.stat(temporaryPath), client.checksum(temporaryPath)]);
      if (entry?.bytes !== expected.getByteCount()) {
        throw new RunError(`HDFS holds ${entry?.bytes ?? 0} of the ${expected.getByteCount()} bytes sent for ${path}.`);
      }
      if (checksum && (await expected.isMismatch(checksum))) {
        throw new RunError(`The checksum of ${path} in HDFS differs from that of the bytes sent.`);
      }
      await client.replace(temporaryPath, path);
    } catch (error) {
      // Cleanup may fail for the same cause, and the original error is the one to report.
      await client.remove(temporaryPath).catch(() => {});
      throw error;
    }
  }
  const expectContent = (content: Content, byteCount: number): Expectation => ({
    getByteCount: () => byteCount,
    isMismatch: (checksum) => isChecksumMismatch(checksum, readContentChunks(content)),
  });
  return {
    ...client,
    write(path, content) {
      const bytes = Buffer.from(content);
      return writeVerified(path, { bytes }, expectContent({ bytes }, bytes.length));
    },
    upload: async (file, path, onSent) =>
      writeVerified(path, { file }, expectContent({ file }, (await stat(file)).size), onSent),
    writeStream(path, openSource) {
      let sent = new StreamChecksum();
      async function* open(): AsyncGenerator<Uint8Array> {
        const checksum = new StreamChecksum();
        sent = checksum;
        for await (const chunk of openSource()) {
          checksum.update(chunk);
          yield chunk;
        }
      }
      return writeVerified(
        path,
        { open },
        { getByteCount: () => sent.byteCount, isMismatch: (checksum) => sent.isMismatch(checksum) },
      );
    },
  };
}

/** A new iterable of the content's bytes. */
export function readContentChunks(content: Content): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  if ('open' in content) return content.open();
  return 'file' in content ? readChunks(content.file) : [content.bytes];
}

/** Converts the Java class and message of a Hadoop exception to an error for the user. */
export function createHadoopError(context: string, text: string): RunError {
  if (/SafeModeException|is in safe mode/.test(text)) {
    return new RunError(
      `${context}: HDFS is in safe mode and takes no writes. If it is not starting or short of disk, run: hdfs dfsadmin -safemode leave`,
    );
  }
  if (/Client cannot authenticate via:.*KERBEROS|No valid credentials provided/.test(text))
    return new RunError(`${context}: the cluster requires Kerberos, and there is no valid ticket. Run kinit.`);
  return new RunError(`${context}: ${text.split('\n', 1)[0].replace(/^(?:[\w$]+\.)+/, '')}`);
}
