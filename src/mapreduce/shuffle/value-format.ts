// The binary format of shuffled values. A value starts with a tag byte, and numbers and lengths are little-endian.
// A batch holds values of one key: a source byte, the 16-bit length of a shape table, that table as JSON, then the values.

/** A tag below this is the length of an ASCII string that follows. */
export const SMALL_INTEGER = 0x80;
/** A tag from `SMALL_INTEGER` up to this is an integer from 0. */
export const SHAPED_OBJECT = 0xc0;
/** A tag from `SHAPED_OBJECT` up to this is an index in the shape table, followed by that shape's property values. */
export const NULL = 0xe0;
export const UNDEFINED = 0xe1;
export const FALSE = 0xe2;
export const TRUE = 0xe3;
export const INT32 = 0xe4;
export const FLOAT64 = 0xe5;
/** Followed by the time as a value. */
export const DATE = 0xe6;
/** Followed by the digits as a value. */
export const BIGINT = 0xe7;
// These are followed by a 32-bit count of bytes.
export const UTF8 = 0xe8;
/** In the format of `v8.serialize`. */
export const SERIALIZED = 0xe9;
// These are followed by a 32-bit count of elements, or of pairs of a key and a value.
export const ARRAY = 0xea;
export const SET = 0xeb;
export const MAP = 0xec;
export const OBJECT = 0xed;

/** The bytes of a batch before its shape table. */
export const BATCH_HEADER_BYTES = 3;

/** An object's property names, in order. */
export type Shape = readonly string[];
