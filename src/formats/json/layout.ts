/** The values that were seen at one path of a file's records. */
export interface ValueLayout {
  id: number;
  /** The root of a trie of the objects' key sequences. */
  keys?: KeyNode;
  /** The layout of the arrays' elements. */
  elements?: ValueLayout;
  properties: Map<string, ValueLayout>;
  keyNodeCount: number;
}

/** A prefix of an object's keys. */
export interface KeyNode {
  next: Map<string, KeyNode>;
  /** Whether an object has ended here. */
  isEnd: boolean;
}

/** The limits keep generated functions small enough to be optimized. Other records go to `JSON.parse`. */
const MAX_DEPTH = 12;
const MAX_KEY_NODES_PER_PATH = 160;
const MAX_KEY_NODES = 2000;
const MAX_KEY_LENGTH = 100;

/** Records the key sequences and nesting of sample records. */
export class RecordLayout {
  #layoutCount = 0;
  #keyNodeCount = 0;
  readonly root: ValueLayout = this.#createLayout();
  /** Increases with every change. */
  version = 0;

  addSample(value: unknown, layout = this.root, depth = 0): void {
    if (typeof value !== 'object' || value === null || depth === MAX_DEPTH) return;
    if (Array.isArray(value)) {
      layout.elements ??= this.#createLayout();
      for (const element of value) this.addSample(element, layout.elements, depth + 1);
      return;
    }
    layout.keys ??= this.#createKeyNode(layout);
    let node = layout.keys;
    for (const [key, child] of Object.entries(value)) {
      const isFull = layout.keyNodeCount >= MAX_KEY_NODES_PER_PATH || this.#keyNodeCount >= MAX_KEY_NODES;
      if (!node.next.has(key) && (isFull || key.length > MAX_KEY_LENGTH)) return;
      node = node.next.getOrInsertComputed(key, () => this.#createKeyNode(layout));
      const childLayout = layout.properties.getOrInsertComputed(key, () => this.#createLayout());
      this.addSample(child, childLayout, depth + 1);
    }
    if (!node.isEnd) this.version++;
    node.isEnd = true;
  }

  #createLayout(): ValueLayout {
    if (this.#layoutCount > 0) this.version++;
    return { id: this.#layoutCount++, properties: new Map(), keyNodeCount: 0 };
  }

  #createKeyNode(layout: ValueLayout): KeyNode {
    layout.keyNodeCount++;
    this.#keyNodeCount++;
    return { next: new Map(), isEnd: false };
  }
}
