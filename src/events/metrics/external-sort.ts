import { compareBytes } from '../../support/compare-bytes.ts';
import { PageFile } from '../group/page-file.ts';

/** The cells that are sorted in memory at once, which take some tens of megabytes. */
const MAX_CELLS_IN_MEMORY = 1 << 20;
const CELLS_PER_PAGE = 1 << 12;

export interface ExternalSortOptions<Item> {
  compare(a: Item, b: Item): number;
  /** About how many numbers and strings an item holds. */
  countCells(item: Item): number;
  /** Where sorted runs wait. */
  directory: string;
  maxCells?: number;
}

/** Sorts any number of JSON values in bounded memory. */
export function* sortExternally<Item>(items: Iterable<Item>, options: ExternalSortOptions<Item>): Generator<Item> {
  const { compare, countCells, directory, maxCells = MAX_CELLS_IN_MEMORY } = options;
  using cleanUp = new DisposableStack();
  let file: PageFile | undefined;
  const runs: Iterator<Item>[] = [];
  for (const { chunk, isFull } of splitByCells(items, countCells, maxCells)) {
    chunk.sort(compare);
    if (!isFull) {
      runs.push(chunk.values());
      break;
    }
    file ??= cleanUp.use(new PageFile(directory));
    const firstPage = file.pageCount;
    for (const page of splitByCells(chunk, countCells, CELLS_PER_PAGE))
      file.append(Buffer.from(JSON.stringify(page.chunk)));
    runs.push(readPages(file, firstPage, file.pageCount));
  }
  yield* mergeRuns(runs, compare);
}

/** Orders two cells of one type: numbers by size, and text bytewise. */
export function compareCells(a: string | number, b: string | number): number {
  if (a === b) return 0;
  return typeof a === 'number' ? a - (b as number) : compareBytes(a, b as string);
}

/** The last chunk, which may be empty, is the only one that is not full. */
function* splitByCells<Item>(items: Iterable<Item>, countCells: (item: Item) => number, maxCells: number) {
  let chunk: Item[] = [];
  let cellCount = 0;
  for (const item of items) {
    chunk.push(item);
    cellCount += countCells(item);
    if (cellCount < maxCells) continue;
    yield { chunk, isFull: true };
    [chunk, cellCount] = [[], 0];
  }
  yield { chunk, isFull: false };
}

function* readPages<Item>(file: PageFile, start: number, end: number): Generator<Item> {
  for (let page = start; page < end; page++) yield* JSON.parse(file.read(page).toString());
}

/** Merges pairs of runs, then pairs of those, so that an item passes through a logarithmic number of comparisons. */
function mergeRuns<Item>(runs: Iterator<Item>[], compare: (a: Item, b: Item) => number): Iterable<Item> {
  if (runs.length === 1) return Iterator.from(runs[0]);
  const [left, right] = [runs.slice(0, runs.length >> 1), runs.slice(runs.length >> 1)].map((half) =>
    mergeRuns(half, compare)[Symbol.iterator](),
  );
  return (function* () {
    for (let a = left.next(), b = right.next(); !a.done || !b.done; ) {
      const takesLeft = b.done || (!a.done && compare(a.value, b.value) <= 0);
      yield takesLeft ? a.value : b.value;
      if (takesLeft) a = left.next();
      else b = right.next();
    }
  })();
}
