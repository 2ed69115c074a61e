/** UTF-16 and UTF-8 order two strings differently only if both have a code unit from this range. */
const HIGH_CODE_UNIT = /[\ud800-\uffff]/;

/** Compares strings by their UTF-8 bytes, as Hadoop, Hive, Spark and Trino do. */
export function compareBytes(a: string, b: string): number {
  if (a === b) return 0;
  if (!HIGH_CODE_UNIT.test(a)) return a < b ? -1 : 1;
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
