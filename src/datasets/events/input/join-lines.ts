import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { DelimitedLayout } from '../../../events/layout/layout.ts';
import { createBufferReader } from '../../../formats/bytes/descriptor.ts';
import { LineChunker } from '../../../mapreduce/blocks/line-chunker.ts';
import type { RemoteStorage } from '../../../mapreduce/runner.ts';
import type { Block } from '../../../mapreduce/step.ts';
import { getCopyPath } from '../../../storage/copy-cache.ts';
import { toHdfsAddress } from '../../../storage/location.ts';
import type { ReadRange } from '../../../storage/remote-files.ts';
import { LineJoiner } from './line-joiner.ts';
import type { InputFile } from './plan.ts';
import { getFileRange, streamText } from './read-blocks.ts';

/**
 * Tasks take a line for a row. So where a file has line ends inside quotes, this writes a copy in which they are
 * substituted, and returns that. A local file's copy is `destination`, and a remote one's is in `storage`.
 */
export async function joinQuotedLines(
  file: InputFile,
  destination: string,
  storage?: RemoteStorage,
): Promise<InputFile> {
  const { layout } = file;
  if (layout.format !== 'delimited') return file;
  const copy = await (file.remote && storage
    ? writeRemoteCopy(file, layout, storage)
    : writeLocalCopy(file, layout, destination));
  return copy ? { ...file, ...copy, layout: { ...layout, hasSubstitutedLineEnds: true } } : file;
}

async function writeLocalCopy(file: InputFile, layout: DelimitedLayout, path: string) {
  const joiner = new LineJoiner(layout);
  await pipeline(streamJoinedText(file, joiner), createWriteStream(path));
  if (!joiner.hasJoined) await rm(path);
  return joiner.hasJoined ? { path } : undefined;
}

/** The file is first read up to its first joined row, so that a stray quote causes no copy. */
async function writeRemoteCopy(file: InputFile, layout: DelimitedLayout, { files, copies }: RemoteStorage) {
  const joiner = new LineJoiner(layout);
  for await (const _ of streamJoinedText(file, joiner, files.readRange)) if (joiner.hasJoined) break;
  if (!joiner.hasJoined) return undefined;
  const [{ path, bytes }] = await copies.getCopies([
    {
      key: ['joined lines', file.path, file.identity, layout.separator, layout.width],
      name: file.name,
      estimatedBytes: file.bytes,
      async write(storage, directory) {
        await storage.writeStream(getCopyPath(directory), () =>
          streamJoinedText(file, new LineJoiner(layout), files.readRange),
        );
        if (file.path === file.original) await files.assertUnchanged(file);
      },
    },
  ]);
  return { path: toHdfsAddress(path), remote: { size: bytes } };
}

async function* streamJoinedText(file: InputFile, joiner: LineJoiner, readRange?: ReadRange): AsyncGenerator<Buffer> {
  let text = '';
  const chunker = new LineChunker(({ bytes }: Block) => {
    for (const line of bytes.toString('latin1').match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []) text += joiner.add(line);
  });
  chunker.begin(file.name, 0);
  for await (const chunk of streamText(getFileRange(file), readRange)) {
    chunker.pull(createBufferReader(chunk));
    yield Buffer.from(text, 'latin1');
    text = '';
  }
  chunker.end();
  yield Buffer.from(text + joiner.finish(), 'latin1');
}
