import { deserialize } from 'node:v8';
import { compareByteRanges, readInt32 } from '../../formats/bytes/ascii.ts';
import { TextSlicer } from '../../formats/bytes/text-slicer.ts';
import { formatObjectLiteral } from '../../formats/object-literal.ts';
import {
  ARRAY,
  BATCH_HEADER_BYTES,
  BIGINT,
  DATE,
  FALSE,
  FLOAT64,
  INT32,
  MAP,
  NULL,
  OBJECT,
  SERIALIZED,
  SET,
  SHAPED_OBJECT,
  type Shape,
  SMALL_INTEGER,
  TRUE,
  UNDEFINED,
  UTF8,
} from './value-format.ts';

type ObjectFactory = (reader: ValueReader) => object;

const MAX_CACHED_TABLES = 4096;
const float = new DataView(new ArrayBuffer(8));

/** Decodes the values of one batch at a time. */
export class ValueReader {
  readonly #slicer = new TextSlicer();
  readonly #tables = new Map<string, { bytes: Buffer; factories: ObjectFactory[] }>();
  #table = { bytes: Buffer.alloc(0) as Buffer, factories: [] as ObjectFactory[] };
  #bytes: Buffer = Buffer.alloc(0);
  #position = 0;

  get hasNext(): boolean {
    return this.#position < this.#bytes.length;
  }

  /** Starts on a batch, which must stay unchanged while it is read. */
  open(batch: Buffer): void {
    const tableEnd = BATCH_HEADER_BYTES + (batch[1] | (batch[2] << 8));
    const previous = this.#table.bytes;
    if (
      tableEnd > BATCH_HEADER_BYTES &&
      compareByteRanges(batch, BATCH_HEADER_BYTES, tableEnd, previous, 0, previous.length) !== 0
    )
      this.#loadTable(batch.toString('utf8', BATCH_HEADER_BYTES, tableEnd));
    this.#bytes = batch;
    this.#position = tableEnd;
    this.#slicer.reset(batch);
  }

  /** Skips the rest of the batch. */
  close(): void {
    this.#position = this.#bytes.length;
  }

  read(): unknown {
    const tag = this.#bytes[this.#position++];
    if (tag < SMALL_INTEGER) {
      this.#position += tag;
      return this.#slicer.sliceAscii(this.#position - tag, this.#position);
    }
    if (tag < SHAPED_OBJECT) return tag - SMALL_INTEGER;
    if (tag < NULL) return this.#table.factories[tag - SHAPED_OBJECT](this);
    return tag === INT32 ? this.#readInt32() : this.#readOther(tag);
  }

  #readOther(tag: number): unknown {
    switch (tag) {
      case NULL:
        return null;
      case UNDEFINED:
        return undefined;
      case FALSE:
      case TRUE:
        return tag === TRUE;
      case FLOAT64:
        float.setInt32(0, this.#readInt32(), true);
        float.setInt32(4, this.#readInt32(), true);
        return float.getFloat64(0, true);
      case DATE:
        return new Date(this.read() as number);
      case BIGINT:
        return BigInt(this.read() as string);
      case UTF8:
        return this.#readBytes().toString();
      case SERIALIZED:
        // Typed arrays would be views of the batch, whose buffer is reused.
        return deserialize(Buffer.from(this.#readBytes()));
      case ARRAY:
        return this.#readElements();
      case SET:
        return new Set(this.#readElements());
      case MAP:
        return new Map(this.#readEntries());
      case OBJECT:
        return Object.fromEntries(this.#readEntries());
      default:
        throw new Error("The reducer's input is corrupt, or is not the output of this job's mapper.");
    }
  }

  #readElements(): unknown[] {
    const elements = [];
    for (let count = this.#readInt32(); count > 0; count--) elements.push(this.read());
    return elements;
  }

  #readEntries(): [unknown, unknown][] {
    return Array.from({ length: this.#readInt32() }, () => [this.read(), this.read()]);
  }

  #readBytes(): Buffer {
    const byteCount = this.#readInt32();
    this.#position += byteCount;
    return this.#bytes.subarray(this.#position - byteCount, this.#position);
  }

  #readInt32(): number {
    this.#position += 4;
    return readInt32(this.#bytes, this.#position - 4);
  }

  #loadTable(json: string): void {
    if (this.#tables.size === MAX_CACHED_TABLES) this.#tables.clear();
    this.#table = this.#tables.getOrInsertComputed(json, () => ({
      bytes: Buffer.from(json),
      factories: JSON.parse(json).map(compileFactory),
    }));
  }
}

function compileFactory(shape: Shape): ObjectFactory {
  return new Function(
    'reader',
    `return ${formatObjectLiteral(shape.map((name) => [name, 'reader.read()']))};`,
  ) as ObjectFactory;
}
