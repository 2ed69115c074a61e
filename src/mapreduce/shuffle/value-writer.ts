import { serialize } from 'node:v8';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { ShapeTable } from './shape-table.ts';
import {
  ARRAY,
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
  SMALL_INTEGER,
  TRUE,
  UNDEFINED,
  UTF8,
} from './value-format.ts';

/** A deeper value may be cyclic, which only `v8.serialize` supports. */
const MAX_DEPTH = 64;
const TOO_DEEP = new RangeError('The value is nested too deeply.');

/** Appends values to `output` in the format of `value-format.ts`. */
export class ValueWriter {
  readonly output = new ByteBuilder();
  readonly shapes = new ShapeTable();

  write(value: unknown): void {
    const start = this.output.length;
    try {
      this.#writeValue(value, 0);
    } catch (error) {
      if (error !== TOO_DEEP) throw error;
      this.output.length = start;
      this.#writeBytes(SERIALIZED, serialize(value));
    }
  }

  #writeValue(value: unknown, depth: number): void {
    if (typeof value === 'string') this.#writeString(value);
    else if (typeof value === 'number') this.#writeNumber(value);
    else if (typeof value === 'object' && value !== null) this.#writeObject(value, depth + 1);
    else if (typeof value === 'boolean') this.output.appendByte(value ? TRUE : FALSE);
    else if (value === null || value === undefined) this.output.appendByte(value === null ? NULL : UNDEFINED);
    else if (typeof value === 'bigint') {
      this.output.appendByte(BIGINT);
      this.#writeString(`${value}`);
    } else throw new TypeError(`A ${typeof value} cannot be shuffled. Use plain data.`);
  }

  #writeString(text: string): void {
    const { output } = this;
    output.reserve(3 * text.length + 5);
    const start = output.length;
    if (text.length < SMALL_INTEGER && output.writeTextAt(start + 1, text) === start + 1 + text.length) {
      output.bytes[start] = text.length;
      output.length += 1 + text.length;
    } else if (text.isWellFormed()) {
      const byteCount = output.bytes.write(text, start + 5);
      this.#writeInt32(UTF8, byteCount);
      output.length += byteCount;
    } else this.#writeBytes(SERIALIZED, serialize(text));
  }

  #writeNumber(number: number): void {
    const { output } = this;
    if (!Object.is(number | 0, number)) {
      output.reserve(9);
      output.bytes[output.length] = FLOAT64;
      output.view.setFloat64(output.length + 1, number, true);
      output.length += 9;
    } else if (number >= 0 && number < SHAPED_OBJECT - SMALL_INTEGER) output.appendByte(SMALL_INTEGER + number);
    else this.#writeInt32(INT32, number);
  }

  #writeObject(value: object, depth: number): void {
    if (depth > MAX_DEPTH) throw TOO_DEEP;
    if (Array.isArray(value)) {
      this.#writeInt32(ARRAY, value.length);
      for (let i = 0; i < value.length; i++) this.#writeValue(value[i], depth);
      return;
    }
    const prototype = Object.getPrototypeOf(value);
    if (prototype !== Object.prototype && prototype !== null) {
      this.#writeInstance(value, prototype, depth);
      return;
    }
    const shapeIndex = this.shapes.getIndex(value);
    if (shapeIndex < 0) {
      const entries = Object.entries(value);
      this.#writeInt32(OBJECT, entries.length);
      this.#writeEntries(entries, depth);
      return;
    }
    this.output.appendByte(SHAPED_OBJECT + shapeIndex);
    for (const name in value) this.#writeValue((value as Record<string, unknown>)[name], depth);
  }

  #writeInstance(value: object, prototype: object, depth: number): void {
    if (prototype === Date.prototype) {
      this.output.appendByte(DATE);
      this.#writeNumber((value as Date).getTime());
    } else if (prototype === Set.prototype) {
      this.#writeInt32(SET, (value as Set<unknown>).size);
      for (const element of value as Set<unknown>) this.#writeValue(element, depth);
    } else if (prototype === Map.prototype) {
      this.#writeInt32(MAP, (value as Map<unknown, unknown>).size);
      this.#writeEntries(value as Map<unknown, unknown>, depth);
    } else if (prototype === RegExp.prototype || ArrayBuffer.isView(value)) {
      this.#writeBytes(SERIALIZED, serialize(value));
    } else throw new TypeError(`An instance of ${value.constructor?.name} cannot be shuffled. Use plain data.`);
  }

  #writeEntries(entries: Iterable<[unknown, unknown]>, depth: number): void {
    for (const [key, value] of entries) {
      this.#writeValue(key, depth);
      this.#writeValue(value, depth);
    }
  }

  #writeBytes(tag: number, bytes: Buffer): void {
    this.#writeInt32(tag, bytes.length);
    this.output.append(bytes);
  }

  #writeInt32(tag: number, integer: number): void {
    const { output } = this;
    output.reserve(5);
    output.bytes[output.length] = tag;
    output.view.setInt32(output.length + 1, integer, true);
    output.length += 5;
  }
}
