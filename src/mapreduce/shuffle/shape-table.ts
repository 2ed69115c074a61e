import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { BATCH_HEADER_BYTES, NULL, SHAPED_OBJECT, type Shape } from './value-format.ts';

/** Every batch repeats the table, so it stays small. Objects of further shapes carry their own property names. */
const MAX_TABLE_LENGTH = 512;

/** The property names of the objects that a writer has seen, so that each object is written as an index and its values. */
export class ShapeTable {
  readonly #shapes: Shape[] = [];
  readonly #header = new ByteBuilder();
  #isFull = false;

  constructor() {
    this.#encodeHeader('');
  }

  /** The index of an object's shape, or -1 if the table has no capacity for it. */
  getIndex(object: object): number {
    const shapes = this.#shapes;
    for (let i = 0; i < shapes.length; i++) if (hasShape(object, shapes[i])) return i;
    if (this.#isFull) return -1;
    const shape = Object.keys(object);
    const json = JSON.stringify([...shapes, shape]);
    this.#isFull = json.length > MAX_TABLE_LENGTH || shapes.length === NULL - SHAPED_OBJECT;
    if (this.#isFull) return -1;
    this.#encodeHeader(json);
    return shapes.push(shape) - 1;
  }

  /** Empties `batch` and writes its header, which covers every object that has been written so far. */
  startBatch(batch: ByteBuilder, source: number): void {
    batch.length = 0;
    batch.appendRange(this.#header, 0, this.#header.length);
    batch.bytes[0] = source;
  }

  #encodeHeader(json: string): void {
    const header = this.#header;
    header.length = BATCH_HEADER_BYTES;
    header.append(Buffer.from(json));
    header.view.setUint16(1, header.length - BATCH_HEADER_BYTES, true);
    header.reserve(3);
  }
}

function hasShape(object: object, shape: Shape): boolean {
  let count = 0;
  for (const name in object) if (count === shape.length || name !== shape[count++]) return false;
  return count === shape.length;
}
