import { isUtf8 } from 'node:buffer';
import { InputError } from '../../support/errors.ts';
import type { Block } from '../step.ts';
import { LineError } from '../task/failure.ts';

export interface TextOptions {
  /** Any encoding whose line terminators are ASCII's, such as `latin1` or `gbk`. The default is UTF-8. */
  encoding?: string;
  /** Reads bytes that are invalid in the encoding as U+FFFD, instead of failing. */
  replaceInvalid?: boolean;
}

const BOM = '\ufeff';
const BOM_BYTES = Buffer.from(BOM);
const LINE = /[^\r\n]*(?:\r\n?|\n|$)/g;

/** Calls `onLine` with each line of a block and its terminator. An error is wrapped with the line and its offset. */
export function createLineReader(
  options: TextOptions,
  onLine: (line: string, terminator: string) => void,
): (block: Block) => void {
  const decodeBlock = createBlockDecoder(options);
  return (block) => {
    const text = decodeBlock(block);
    let lineCount = 0;
    try {
      let lf = -1;
      let cr = -1;
      for (let start = 0; start < text.length; lineCount++) {
        if (lf < start) lf = indexOrEnd(text, '\n', start);
        if (cr < start) cr = indexOrEnd(text, '\r', start);
        const end = Math.min(lf, cr);
        const terminator = lf <= cr ? '\n' : text[cr + 1] === '\n' ? '\r\n' : '\r';
        onLine(text.slice(start, end), terminator);
        start = end + terminator.length;
      }
    } catch (error) {
      throw attachLineContext(error, block, (_, index) => index === lineCount);
    }
  };
}

/** Returns a function that gives a block as valid UTF-8 without a byte-order mark. Valid input is not copied. */
export function createUtf8Converter(options: TextOptions): (block: Block) => Buffer {
  const decodeBlock = createBlockDecoder(options);
  const expectsUtf8 = new TextDecoder(options.encoding).encoding === 'utf-8';
  return (block) => {
    const { bytes, offset } = block;
    if (!expectsUtf8 || !isUtf8(bytes)) return Buffer.from(decodeBlock(block));
    return offset === 0 && BOM_BYTES.equals(bytes.subarray(0, BOM_BYTES.length))
      ? bytes.subarray(BOM_BYTES.length)
      : bytes;
  };
}

/** Wraps an error with the line at `lineStart` of `bytes`, which `createUtf8Converter` made of the end of `block`. */
export function createLineError(error: unknown, block: Block, bytes: Buffer, lineStart: number): unknown {
  // Conversion changes byte offsets but not lines, so the line is identified by its distance from the end.
  const remainingLineCount = countLines(bytes.subarray(lineStart));
  const lineIndex = Math.max(0, countLines(block.bytes) - remainingLineCount);
  return attachLineContext(error, block, (_, index) => index === lineIndex);
}

function countLines(bytes: Buffer): number {
  return bytes.toString('latin1').match(LINE)?.length ?? 0;
}

function createBlockDecoder({ encoding = 'utf-8', replaceInvalid = false }: TextOptions): (block: Block) => string {
  const decoder = new TextDecoder(encoding, { fatal: !replaceInvalid, ignoreBOM: true });
  if (decoder.encoding.startsWith('utf-16'))
    throw new InputError('UTF-16 cannot be split into lines. Convert it to UTF-8.');
  const tryDecode = (bytes: Buffer): string | undefined => {
    try {
      return decoder.decode(bytes);
    } catch {
      return undefined;
    }
  };
  return (block) => {
    const text = tryDecode(block.bytes);
    if (text !== undefined) return block.offset === 0 && text[0] === BOM ? text.slice(1) : text;
    const error = new InputError(`The text is not ${decoder.encoding}. Set the format's encoding, or replaceInvalid.`);
    throw attachLineContext(error, block, (line) => tryDecode(line) === undefined);
  };
}

function indexOrEnd(text: string, character: string, start: number): number {
  const index = text.indexOf(character, start);
  return index < 0 ? text.length : index;
}

/** Byte offsets are computed only here, to keep them out of the read loop. */
function attachLineContext(
  error: unknown,
  { bytes, offset }: Block,
  isFailingLine: (line: Buffer, index: number) => boolean,
): unknown {
  const failing = bytes
    .toString('latin1')
    .matchAll(LINE)
    .map((match) => ({ line: Buffer.from(match[0], 'latin1'), start: match.index }))
    .find(({ line }, index) => isFailingLine(line, index));
  if (!failing) return error;
  return new LineError(error, failing.line.toString().replace(/[\r\n]+$/, ''), offset + failing.start);
}
