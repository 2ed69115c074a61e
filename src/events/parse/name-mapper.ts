import type { EventBatch } from '../batch.ts';
import { IdDictionary } from '../dictionary.ts';
import { RAW_NAME } from '../fields.ts';
import { ALL_BEHAVIORS, ANY_NAME, BEHAVIORS, type EventSettings } from '../model.ts';
import type { EventSchema } from '../schema.ts';
import { OWN_NAME_CODES, OWN_NAMES_SIZE } from './raw-rows.ts';

/** The values of a batch's `behavior` for rows that will be rejected. */
export const IGNORED = ALL_BEHAVIORS.length;
export const UNKNOWN = IGNORED + 1;

// A name's meaning is its code, shifted past the three bits of its behaviour.
const BEHAVIOR_BITS = 3;
const BEHAVIOR_MASK = 7;
/** The code of a name that only `"*"` covers. Such a row keeps its text. */
const UNLISTED = 1 << 27;
/** A column of garbage has endless names, so the dictionary is emptied past this many. */
const MAX_CACHED_NAMES = 4096;

/** Fills a batch's `behavior` and `name` from the event names as they are written. */
export class NameMapper {
  readonly #meaningsByName = new Map<string, number>();
  readonly #defaultMeaning: number;
  readonly #listedCount: number;
  readonly #ownMeanings = new Int32Array(OWN_NAMES_SIZE).fill(UNKNOWN);
  readonly #dictionary = new IdDictionary();
  #meanings: number[] = [];
  /** Triples of a short name's two words and its meaning. No text is all ones. */
  readonly #shortNames = new Int32Array(64 * 3).fill(-1);

  constructor({ behaviors, ignored }: EventSettings, { names }: EventSchema) {
    const createMeaning = (code: number, name: string): number =>
      (code << BEHAVIOR_BITS) | ALL_BEHAVIORS.indexOf(behaviors[name]);
    for (const [code, name] of names.entries()) this.#meaningsByName.set(name, createMeaning(code, name));
    for (const name of ignored) this.#meaningsByName.set(name, IGNORED);
    this.#meaningsByName.set('', UNKNOWN);
    const fallback = ignored.includes(ANY_NAME) ? IGNORED : UNKNOWN;
    this.#defaultMeaning = ANY_NAME in behaviors ? createMeaning(UNLISTED, ANY_NAME) : fallback;
    this.#listedCount = names.length;
    for (const [index, name] of BEHAVIORS.entries()) this.#ownMeanings[~OWN_NAME_CODES[index]] = this.#getMeaning(name);
  }

  /** The behaviour of the first cell that is a listed event name, if any is. */
  guessBehavior(cells: readonly string[]): number | undefined {
    const behaviors = cells.map((cell) => (this.#meaningsByName.get(cell.toLowerCase()) ?? UNKNOWN) & BEHAVIOR_MASK);
    return behaviors.find((behavior, index) => behavior < IGNORED && !/^\d+$/.test(cells[index]));
  }

  /**
   * Returns whether every name is the usual one of its behaviour. An unlisted name keeps the code of its text, or if
   * it is an integer, that integer plus the number of listed names.
   */
  mapNames({ slots, behavior, name, text, size }: EventBatch): boolean {
    if (this.#dictionary.size > MAX_CACHED_NAMES) {
      this.#dictionary.clear();
      this.#meanings = [];
    }
    const rawNames = slots[RAW_NAME];
    const ownMeanings = this.#ownMeanings;
    let allBits = 0;
    for (let row = 0; row < size; row++) {
      for (; row < size && ~rawNames[row] >>> 0 < OWN_NAMES_SIZE; row++) {
        const meaning = ownMeanings[~rawNames[row]];
        behavior[row] = meaning & BEHAVIOR_MASK;
        name[row] = meaning >> BEHAVIOR_BITS;
        allBits |= meaning;
      }
      if (row === size) break;
      const meaning = this.#findMeaning(rawNames[row], text);
      behavior[row] = meaning & BEHAVIOR_MASK;
      name[row] = meaning >> BEHAVIOR_BITS;
      allBits |= meaning;
    }
    if (allBits >= UNLISTED << BEHAVIOR_BITS) {
      for (let row = 0; row < size; row++)
        if (name[row] === UNLISTED) name[row] = rawNames[row] < 0 ? rawNames[row] : rawNames[row] + this.#listedCount;
    }
    return allBits >> BEHAVIOR_BITS < BEHAVIORS.length;
  }

  /** A name of up to seven bytes is two words, which find its meaning sooner than the dictionary does. */
  #findMeaning(code: number, text: Int32Array): number {
    if (code >= 0) return this.#lookUp(code, text);
    const first = text[~code];
    const second = first >>> 24 === 0 ? 0 : text[~code + 1];
    if (second >>> 24 !== 0) return this.#lookUp(code, text);
    const cache = this.#shortNames;
    const index = (Math.imul(first ^ second, 0x9e3779b1) >>> 26) * 3;
    if (cache[index] !== first || cache[index + 1] !== second)
      cache.set([first, second, this.#lookUp(code, text)], index);
    return cache[index + 2];
  }

  #lookUp(code: number, text: Int32Array): number {
    const index = this.#dictionary.indexOf(code, text);
    if (index === this.#meanings.length) this.#meanings.push(this.#getMeaning(this.#dictionary.getText(index)));
    return this.#meanings[index];
  }

  #getMeaning(name: string): number {
    return this.#meaningsByName.get(name.toLowerCase()) ?? this.#defaultMeaning;
  }
}
