import { getSlot, isLineField, listFieldEntries } from '../fields.ts';
import { KeySpellings } from './key-spellings.ts';
import { getLateField, type RecordMapping } from './record-fields.ts';
import { DATE_TEXT, TIME } from './shape.ts';

/** Keys that are data, such as ids, would otherwise grow the tree without bound. */
const MAX_NODES = 10_000;

/** A field's path: the field's role (see shape.ts), and the path's index among the field's alternatives. */
export interface PathTarget {
  role: number;
  rank: number;
}

/** A key of a JSON object, at one position in the record. */
export class KeyNode {
  /** The key and its closing quote in UTF-8, as little-endian words, and the bits of the last word that count. */
  readonly words: Int32Array;
  readonly lastWordMask: number;
  readonly byteLength: number;
  readonly children = new Map<string, KeyNode>();
  /** The paths that end here. */
  readonly targets: PathTarget[] = [];
  /** The paths that end here or below. Without any, the value is skipped. */
  readonly innerTargets: PathTarget[] = [];
  /** Whether all of those are of line fields, so that an array here holds lines. */
  holdsLines = true;
  /** The key that came first in its object last time, and the one that came after it: the likely ones next time. */
  firstChild: KeyNode | undefined = undefined;
  nextSibling: KeyNode | undefined = undefined;
  /** The number of the last line that had this key. */
  lastLine = 0;

  constructor(key: string) {
    const bytes = Buffer.from(`${JSON.stringify(key).slice(1)}\0\0\0`);
    this.byteLength = bytes.length - 3;
    this.words = Int32Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readInt32LE(4 * index));
    this.lastWordMask = (-1 >>> (8 * (-this.byteLength & 3))) | 0;
  }
}

/** The keys that a layout's paths lead through, and the other keys that have appeared beside them. */
export class KeyTree {
  readonly root = new KeyNode('');
  readonly #mapping: RecordMapping;
  readonly #spellings: KeySpellings;
  #nodeCount = 0;

  constructor(mapping: RecordMapping) {
    this.#mapping = mapping;
    this.#spellings = new KeySpellings(mapping.paths ?? {});
    for (const [field, paths] of listFieldEntries(mapping.paths ?? {})) {
      const mayRepeat = mapping.mayHaveSeveralLines === true && isLineField(field);
      for (const [rank, path] of paths.entries()) {
        const target = { role: field === 'date' ? DATE_TEXT : (getSlot(field) ?? TIME), rank };
        let node = this.root;
        for (const key of path) {
          node = node.children.getOrInsertComputed(key, () => new KeyNode(key));
          node.innerTargets.push(target);
          node.holdsLines &&= mayRepeat;
        }
        node.targets.push(target);
      }
    }
  }

  /** The node of a key. It is undefined for another spelling of a field's key, which only the plain reader follows. */
  findChild(parent: KeyNode, key: string): KeyNode | undefined {
    const known = parent.children.get(key);
    if (known || this.#nodeCount === MAX_NODES) return known;
    if (parent === this.root ? getLateField(this.#mapping, key) : this.#spellings.isVariant(key)) return undefined;
    this.#nodeCount++;
    return parent.children.getOrInsert(key, new KeyNode(key));
  }
}
