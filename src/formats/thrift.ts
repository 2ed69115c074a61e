// Thrift's compact protocol, as far as Parquet's footer needs it.

/** A decoded value, and the range of its bytes. */
export interface ThriftValue {
  start: number;
  end: number;
  /** Of an integer. */
  integer?: number;
  /** Of a list. */
  items?: ThriftValue[];
  /** Of a struct, by field id. */
  fields?: Map<number, ThriftValue>;
}

const [TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const STRUCT = 12;
/** In a list's first byte: the size follows. */
const LONG_LIST = 15;

/** Decodes the struct at the start of `bytes`. It throws a `RangeError` if they are not one. */
export function readThriftStruct(bytes: Buffer): ThriftValue {
  let offset = 0;
  const readByte = (): number => bytes.readUInt8(offset++);
  function readVarint(): number {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      const byte = readByte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
  function readInteger(): number {
    const zigzag = readVarint();
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }
  function readFields(): Map<number, ThriftValue> {
    const fields = new Map<number, ThriftValue>();
    for (let [id, header] = [0, readByte()]; header !== 0; header = readByte()) {
      id = header >> 4 ? id + (header >> 4) : readInteger();
      // A boolean field's value is its type.
      if ((header & 15) > FALSE) fields.set(id, readValue(header & 15));
    }
    return fields;
  }
  function readItems(): ThriftValue[] {
    const header = readByte();
    const length = header >> 4 === LONG_LIST ? readVarint() : header >> 4;
    if (length > bytes.length) throw new RangeError(`a Thrift list has ${length} items`);
    return Array.from({ length }, () => readValue(header & 15));
  }
  function readValue(type: number): ThriftValue {
    const value: ThriftValue = { start: offset, end: offset };
    if (type === STRUCT) value.fields = readFields();
    else if (type === LIST || type === SET) value.items = readItems();
    else if ([I16, I32, I64].includes(type)) value.integer = readInteger();
    else if ([TRUE, FALSE, BYTE, DOUBLE].includes(type)) offset += type === DOUBLE ? 8 : 1;
    else if (type === BINARY) offset = readVarint() + offset;
    else throw new RangeError(`unexpected Thrift type ${type}`);
    value.end = offset;
    return value;
  }
  return readValue(STRUCT);
}

/** Encodes an integer that is not negative. */
export function encodeThriftInteger(value: number): Buffer {
  return encodeVarint(2 * value);
}

/** Encodes a list of structs that are already encoded. */
export function encodeThriftStructList(structs: readonly Buffer[]): Buffer {
  return Buffer.concat([Buffer.of((LONG_LIST << 4) | STRUCT), encodeVarint(structs.length), ...structs]);
}

function encodeVarint(value: number): Buffer {
  return value < 128
    ? Buffer.of(value)
    : Buffer.concat([Buffer.of(128 + (value % 128)), encodeVarint(Math.floor(value / 128))]);
}
