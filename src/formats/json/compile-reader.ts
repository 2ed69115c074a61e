// Generates a parser for one record layout. It compares keys as 32-bit constants, and builds objects with literals.
// Text from the input reaches the generated source only as numbers, and through `formatObjectLiteral`.
import { formatObjectLiteral } from '../object-literal.ts';
import type { KeyNode, ValueLayout } from './layout.ts';
import type { JsonScanner } from './scanner.ts';
import type { Selection } from './selection.ts';

/** Reads the value at `start` and sets the scanner's position after it. Returns `undefined` for any other layout. */
export type CompiledReader = (scanner: JsonScanner, start: number) => unknown;

/** `false` validates a value without building it. */
type Demand = Selection | false;

/** Python and some other writers put one space after each comma and colon. */
const SKIP_SPACE = 'if (view.getUint8(p) === 32) p++;';

/** Compiles the reader of a layout. */
export function compileReader(root: ValueLayout, selection: Selection): CompiledReader {
  const functions: string[] = [];
  addFunctions(root, selection, functions);
  return new Function(`${functions.join('\n')}
    return (scanner, p) => { const view = scanner.view; return ${formatRead(root, selection)}; };`)();
}

function addFunctions(layout: ValueLayout, demand: Demand, functions: string[]): void {
  const { id, keys, elements, properties } = layout;
  if (keys) {
    functions.push(`function readObject${id}(scanner, p) {
      const view = scanner.view; p++; ${formatKeyNode(keys, layout, demand, [])} }`);
  }
  if (elements) {
    functions.push(`function readArray${id}(scanner, p) {
      const view = scanner.view, array = [];
      if (view.getUint8(++p) !== 93) for (;;) {
        const element = ${formatRead(elements, demand)};
        if (element === undefined) return;
        array.push(element); p = scanner.position;
        if (view.getUint8(p) === 93) break;
        if (view.getUint8(p++) !== 44) return;
        ${SKIP_SPACE}
      }
      scanner.position = p + 1; return array; }`);
    addFunctions(elements, demand, functions);
  }
  for (const [key, child] of properties) addFunctions(child, getChildDemand(demand, key), functions);
}

/** An expression that reads the value at `p`. */
function formatRead({ id, keys, elements }: ValueLayout, demand: Demand): string {
  const object = keys ? `view.getUint8(p) === 123 ? readObject${id}(scanner, p) : ` : '';
  const array = elements ? `view.getUint8(p) === 91 ? readArray${id}(scanner, p) : ` : '';
  return `${object}${array}scanner.readScalar(p, ${demand !== false})`;
}

/** Statements that read the rest of an object after the keys `prefix`, whose values are in `v0`, `v1` and so on. */
function formatKeyNode(node: KeyNode, layout: ValueLayout, demand: Demand, prefix: string[]): string {
  const selected = prefix
    .map((key, index) => [key, `v${index}`] as const)
    .filter(([key]) => getChildDemand(demand, key) !== false);
  const result = demand === false ? 'null' : formatObjectLiteral(selected);
  const end = node.isEnd ? `if (view.getUint8(p) === 125) { scanner.position = p + 1; return ${result}; }` : '';
  const comma = prefix.length > 0 ? `if (view.getUint8(p++) !== 44) return; ${SKIP_SPACE}` : '';
  const variable = `v${prefix.length}`;
  const branches = [...node.next].map(([key, next]) => {
    const literal = Buffer.from(`${JSON.stringify(key)}:`);
    return `if (${formatMatch(literal)}) {
      p += ${literal.length}; ${SKIP_SPACE}
      const ${variable} = ${formatRead(layout.properties.get(key) as ValueLayout, getChildDemand(demand, key))};
      if (${variable} === undefined) return;
      p = scanner.position; ${formatKeyNode(next, layout, demand, [...prefix, key])} }`;
  });
  return `${end} ${branches.length > 0 ? comma : ''} ${branches.join(' ')} return;`;
}

/** A condition that compares the bytes at `p` with a literal. The last word may overlap the one before. */
function formatMatch(literal: Buffer): string {
  if (literal.length < 4) return [...literal].map((byte, i) => `view.getUint8(p + ${i}) === ${byte}`).join(' && ');
  const offsets = Array.from({ length: Math.ceil(literal.length / 4) }, (_, i) => Math.min(4 * i, literal.length - 4));
  return offsets.map((offset) => `view.getInt32(p + ${offset}, true) === ${literal.readInt32LE(offset)}`).join(' && ');
}

function getChildDemand(demand: Demand, key: string): Demand {
  if (!demand) return demand;
  return demand.has(key) && demand.get(key);
}
