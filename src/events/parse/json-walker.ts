import { COMMA, QUOTE, SPACE } from '../../formats/bytes/ascii.ts';
import { type KeyNode, KeyTree } from './json-key-tree.ts';
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  FAILED,
  findStringStop,
  isNull,
  OPEN_BRACE,
  OPEN_BRACKET,
  skipDecimal,
  skipSpaces,
  skipValue,
} from './json-skip.ts';
import type { RecordMapping } from './record-fields.ts';
import type { Lines } from './scan.ts';
import { ROLE_COUNT } from './shape.ts';

/** The rank of a role that has no value. */
export const NO_VALUE = 2 ** 30;
/** A double holds a decimal of this many characters as it was written. */
const MAX_EXACT_LENGTH = 15;
const ENTRY_START = Buffer.from('{"key":"');
const ENTRY_VALUE = Buffer.from(',"value":');

/**
 * Finds each field's bytes in a JSON object, with its keys in any order and at any depth. It fails wherever the plain
 * reader might read something else: an escape in a mapped value, several lines, a repeated key, invalid JSON.
 */
export class JsonWalker {
  /** By role: the rank of the path that gave the value, and the value's offsets. */
  readonly ranks = new Int32Array(ROLE_COUNT);
  readonly starts = new Int32Array(ROLE_COUNT);
  readonly ends = new Int32Array(ROLE_COUNT);
  readonly #tree: KeyTree;
  #lines!: Lines;
  #lineNumber = 0;
  /** The array of lines that this record has, and its offsets. */
  #array: KeyNode | undefined;
  #arrayStart = 0;
  #arrayEnd = 0;

  constructor(mapping: RecordMapping) {
    this.#tree = new KeyTree(mapping);
  }

  /** Returns the offset after the object at `from`, or `FAILED`. */
  walk(lines: Lines, from: number): number {
    this.#lines = lines;
    this.#lineNumber++;
    this.#array = undefined;
    this.ranks.fill(NO_VALUE);
    const end = lines.bytes[from] === OPEN_BRACE ? this.#walkObject(this.#tree.root, from) : FAILED;
    return this.#hasValueOutsideArray() ? FAILED : end;
  }

  #walkObject(parent: KeyNode, from: number): number {
    const { bytes, view } = this.#lines;
    let offset = skipSpaces(bytes, from + 1);
    if (bytes[offset] === CLOSE_BRACE) return offset + 1;
    for (let previous: KeyNode | undefined; ; ) {
      if (bytes[offset++] !== QUOTE) return FAILED;
      let node: KeyNode | undefined = previous ? previous.nextSibling : parent.firstChild;
      if (node === undefined || !startsWithKey(view, offset, node)) {
        node = this.#findKey(parent, offset);
        if (node === undefined) return FAILED;
        if (previous) previous.nextSibling = node;
        else parent.firstChild = node;
      }
      offset += node.byteLength;
      if (bytes[offset] !== COLON) return FAILED;
      offset = this.#walkValue(node, skipSpaces(bytes, offset + 1));
      if (offset === FAILED) return FAILED;
      offset = skipSpaces(bytes, offset);
      if (bytes[offset] !== COMMA) return bytes[offset] === CLOSE_BRACE ? offset + 1 : FAILED;
      offset = skipSpaces(bytes, offset + 1);
      previous = node;
    }
  }

  #findKey(parent: KeyNode, from: number): KeyNode | undefined {
    const { bytes, view, buffer, nonAsciiMask } = this.#lines;
    const end = findStringStop(view, from, nonAsciiMask);
    return bytes[end] === QUOTE ? this.#tree.findChild(parent, buffer.toString('utf8', from, end)) : undefined;
  }

  #walkValue(node: KeyNode, from: number): number {
    const { bytes, view } = this.#lines;
    if (node.innerTargets.length === 0) return skipValue(bytes, view, from);
    if (node.lastLine === this.#lineNumber) return FAILED;
    node.lastLine = this.#lineNumber;
    if (isNull(view, from)) return from + 4;
    if (node.targets.length === node.innerTargets.length) return this.#readScalar(node, from);
    if (node.targets.length > 0) return FAILED;
    if (bytes[from] === OPEN_BRACE) return this.#walkObject(node, from);
    if (bytes[from] !== OPEN_BRACKET) return FAILED;
    if (bytes[from + 1] === CLOSE_BRACKET) return from + 2;
    return startsWith(bytes, from + 1, ENTRY_START) ? this.#walkEntries(node, from) : this.#walkOnlyLine(node, from);
  }

  #walkOnlyLine(node: KeyNode, from: number): number {
    const { bytes } = this.#lines;
    if (!node.holdsLines || this.#array || bytes[from + 1] !== OPEN_BRACE) return FAILED;
    this.#array = node;
    const end = this.#walkObject(node, from + 1);
    this.#arrayStart = from;
    this.#arrayEnd = end;
    // With a member `key`, the array may be a list of entries in another order.
    return end !== FAILED && bytes[end] === CLOSE_BRACKET && !node.children.has('key') ? end + 1 : FAILED;
  }

  /** Walks a list of `{"key":…,"value":…}` as the members of an object. */
  #walkEntries(parent: KeyNode, from: number): number {
    const { bytes } = this.#lines;
    for (let offset = from + 1; startsWith(bytes, offset, ENTRY_START); offset += 2) {
      offset += ENTRY_START.length;
      const node = this.#findKey(parent, offset);
      if (!node || !startsWith(bytes, offset + node.byteLength, ENTRY_VALUE)) break;
      offset = this.#walkValue(node, offset + node.byteLength + ENTRY_VALUE.length);
      if (offset === FAILED || bytes[offset] !== CLOSE_BRACE) break;
      if (bytes[offset + 1] !== COMMA) return bytes[offset + 1] === CLOSE_BRACKET ? offset + 2 : FAILED;
    }
    return FAILED;
  }

  #readScalar({ targets }: KeyNode, from: number): number {
    const { bytes, view, nonAsciiMask } = this.#lines;
    const isString = bytes[from] === QUOTE;
    const start = isString ? from + 1 : from;
    const tokenEnd = isString ? findStringStop(view, start, nonAsciiMask) : skipDecimal(bytes, start);
    if (tokenEnd === FAILED) return FAILED;
    if (isString && (bytes[tokenEnd] !== QUOTE || bytes[start] === SPACE || bytes[tokenEnd - 1] === SPACE))
      return FAILED;
    const end = isString ? tokenEnd : trimDecimal(bytes, start, tokenEnd);
    if (end === FAILED) return FAILED;
    for (let index = 0; index < targets.length && end > start; index++) {
      const { role, rank } = targets[index];
      if (rank > this.ranks[role]) continue;
      this.ranks[role] = rank;
      this.starts[role] = start;
      this.ends[role] = end;
    }
    return isString ? tokenEnd + 1 : tokenEnd;
  }

  /** Whether a line's field fell back from a path through the array to one outside it, which does not count. */
  #hasValueOutsideArray(): boolean {
    for (const { role, rank } of this.#array?.innerTargets ?? []) {
      const isOutside = this.starts[role] < this.#arrayStart || this.starts[role] > this.#arrayEnd;
      if (this.ranks[role] !== NO_VALUE && this.ranks[role] > rank && isOutside) return true;
    }
    return false;
  }
}

function startsWithKey(view: DataView, from: number, { words, lastWordMask }: KeyNode): boolean {
  const lastIndex = words.length - 1;
  for (let index = 0; index < lastIndex; index++)
    if (view.getInt32(from + 4 * index, true) !== words[index]) return false;
  return (view.getInt32(from + 4 * lastIndex, true) & lastWordMask) === words[lastIndex];
}

function startsWith(bytes: Uint8Array, from: number, prefix: Uint8Array): boolean {
  for (let index = 0; index < prefix.length; index++) if (bytes[from + index] !== prefix[index]) return false;
  return true;
}

/** The end of a number as JavaScript would write it, which is without trailing zeros after the point. */
function trimDecimal(bytes: Uint8Array, start: number, tokenEnd: number): number {
  let point = start;
  while (point < tokenEnd && bytes[point] !== 0x2e) point++;
  let end = tokenEnd;
  while (end > point && bytes[end - 1] === 0x30) end--;
  if (end === point + 1) end = point;
  const isNegativeZero = end === start + 2 && bytes[start] === 0x2d && bytes[start + 1] === 0x30;
  return isNegativeZero || (point < tokenEnd && tokenEnd - start > MAX_EXACT_LENGTH) ? FAILED : end;
}
