import { bytesBefore, nonDigits, ZEROS } from '../../formats/bytes/words.ts';
import { InputError } from '../../support/errors.ts';
import { decodeId, IdTexts, NULL_ID } from '../ids.ts';

const WHOLE_DECIMAL = /^(\d+)\.0+$/;
const EXPONENT_FORM = /^\d(?:\.\d+)?e\+\d\d?$/i;
/** How an export makes a spreadsheet keep an id as text. */
const TEXT_FORMULA = /^="([^"]*)"$/;
const [POINT, EQUALS] = Buffer.from('.=');
const EXPONENT_MARK = Buffer.from('E+').readUInt16LE();
const LOWER_CASE_BITS = 0x20202020;
const PREFIX_BITS = 12;

/** Gives each id its one spelling: a null word becomes null, and `1001.0` and `="1001"` become `1001`. */
export class IdNormalizer {
  readonly #nullValues: Set<string>;
  /** A filter on the first four bytes in lower case, which spares decoding most ids. */
  readonly #nullPrefixes = new Uint8Array(1 << PREFIX_BITS);
  readonly #hasNullIntegers: boolean;

  constructor(nullValues: readonly string[]) {
    const texts = new IdTexts();
    const codes = nullValues.flatMap((value) => [value, value.toUpperCase()]).map((value) => texts.encode(value));
    for (const code of codes) if (code < NULL_ID) this.#nullPrefixes[hashPrefix(texts.words[~code])] = 1;
    // The filter ignores the case of ASCII letters only.
    if (nullValues.some((value) => /[^ -~]/.test(value))) this.#nullPrefixes.fill(1);
    this.#nullValues = new Set(nullValues);
    this.#hasNullIntegers = codes.some((code) => code >= 0);
  }

  /** Whether a cell is null. */
  isNull(text: string): boolean {
    return text === '' || this.#nullValues.has(text.toLowerCase());
  }

  /** The id's spelling, which is empty for null. Throws if a spreadsheet has rounded the id. */
  normalize(text: string): string {
    const unquoted = TEXT_FORMULA.exec(text)?.[1] ?? text;
    const id = WHOLE_DECIMAL.exec(unquoted)?.[1] ?? unquoted;
    if (EXPONENT_FORM.test(id)) {
      throw new InputError(
        `the id ${id} is in exponent form, and has lost digits. Export the file again with the ids as text.`,
      );
    }
    return this.isNull(id) ? '' : id;
  }

  /** Normalizes the first `size` codes of a column. */
  normalizeColumn(codes: Int32Array, size: number, texts: IdTexts): void {
    for (let row = 0; row < size; row++) {
      if (!this.#hasNullIntegers) row = findCandidate(codes, row, size, texts.words, this.#nullPrefixes);
      if (row === size) break;
      const text = decodeId(codes[row], texts.words);
      const id = this.normalize(text);
      if (id !== text) codes[row] = texts.encode(id);
    }
  }
}

/** The first row from `from` whose id may change, or `size`. */
function findCandidate(codes: Int32Array, from: number, size: number, text: Int32Array, nullPrefixes: Uint8Array) {
  for (let row = from; row < size; row++) {
    if (codes[row] >= NULL_ID) continue;
    let index = ~codes[row];
    const first = text[index];
    if (nullPrefixes[hashPrefix(first)] === 1 || (first & 0xff) === EQUALS) return row;
    if (((first >> 8) & 0xffdf) === EXPONENT_MARK) return row;
    // How many digits a UUID starts with cannot be predicted, so the first two words are passed without a branch.
    index += +(nonDigits(first ^ ZEROS) === 0);
    index += +(nonDigits(text[index] ^ ZEROS) === 0);
    while (nonDigits(text[index] ^ ZEROS) === 0) index++;
    if (((text[index] >>> (8 * bytesBefore(nonDigits(text[index] ^ ZEROS)))) & 0xff) === POINT) return row;
  }
  return size;
}

function hashPrefix(word: number): number {
  return Math.imul(word | LOWER_CASE_BITS, 0x9e3779b1) >>> (32 - PREFIX_BITS);
}
