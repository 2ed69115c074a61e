// Keys and the edges between them form a graph. No user's events depend on rows outside their connected component, so
// a run may fold any set of whole components, and need not know which user a device belongs to.
import { IdDictionary } from '../dictionary.ts';
import type { EventTable } from '../group/table.ts';
import { ANONYMOUS_PREFIX, PAGE_KINDS } from '../identity/page-kinds.ts';
import { decodeId, NULL_ID } from '../ids.ts';
import { listDistinctPairs } from './distinct-pairs.ts';
import { getStoreKey, getStoreKeyOfText } from './keys.ts';

const PREFIX_WORD = Buffer.from(ANONYMOUS_PREFIX).readInt32LE();
const NO_TEXT = new Int32Array(1);

/** The edges of a table's rows, as pairs end to end. `keys` are by row. */
export function listEdges(kind: number, { user, item, text }: EventTable, keys: Int32Array): number[] {
  if (kind === PAGE_KINDS.links)
    return listDistinctPairs(
      keys,
      keys.map((_, row) => getStoreKey(item[row], text)),
    );
  const edges: number[] = [];
  // A user whose own id is `anon:ID` also gets the events of the unlinked device `ID`.
  for (let row = 0; kind === PAGE_KINDS.userEvents && row < keys.length; row++) {
    if (user[row] < NULL_ID && text[~user[row]] === PREFIX_WORD)
      edges.push(keys[row], getComponentKey(decodeId(user[row], text), true));
  }
  return edges;
}

/** A key in the component of a user, whose id is that of the tables. */
export function getComponentKey(userId: string, hasAnonymousIds: boolean): number {
  const isDevice = hasAnonymousIds && userId.startsWith(ANONYMOUS_PREFIX);
  return getStoreKeyOfText(isDevice ? userId.slice(ANONYMOUS_PREFIX.length) : userId);
}

/** The connected components of a graph of keys, as a union-find structure. */
export class Components {
  readonly #keys = new IdDictionary();
  /** By index in `#keys`. */
  readonly #parents: number[] = [];

  addEdge(first: number, second: number): void {
    const root = this.#findRoot(this.#addKey(first));
    this.#parents[this.#findRoot(this.#addKey(second))] = root;
  }

  /** Every key in the components of `keys`, with one key that stands for its component. */
  expand(keys: Iterable<number>): Map<number, number> {
    const roots = new Set(Iterator.from(keys).map((key) => this.#findRoot(this.#addKey(key))));
    const selection = new Map<number, number>();
    for (let index = 0; index < this.#keys.size; index++) {
      const root = this.#findRoot(index);
      if (roots.has(root)) selection.set(this.#keys.getId(index) as number, this.#keys.getId(root) as number);
    }
    return selection;
  }

  #addKey(key: number): number {
    const index = this.#keys.indexOf(key, NO_TEXT);
    if (index === this.#parents.length) this.#parents.push(index);
    return index;
  }

  #findRoot(start: number): number {
    const parents = this.#parents;
    let index = start;
    for (; parents[index] !== index; index = parents[index]) parents[index] = parents[parents[index]];
    return index;
  }
}
