import { InputError } from '../../support/errors.ts';
import type { Key } from '../shuffle/keys.ts';
import { copyValue } from './copy-value.ts';

/** Every mapper emits the types of its join keys under this key, so that one reducer sees them all. It sorts first. */
export const KEY_TYPES_KEY = '!';

/** What reading keys needs of a join's side. */
export interface KeySource {
  files: string;
  format: { emptyIsNull?: boolean };
  key(record: unknown): Key | undefined;
}

/** Extracts one side's keys, and collects their types. */
export class JoinKeyReader {
  readonly #side: KeySource;
  readonly #emptyIsNull: boolean;
  readonly #typeNames = new Set<string>();
  #previous: Key | undefined = null;

  constructor(side: KeySource) {
    this.#side = side;
    this.#emptyIsNull = side.format.emptyIsNull === true;
  }

  /** Returns null for a key that matches nothing. */
  readKey(record: unknown): Key {
    const key = this.#side.key(record);
    if (this.#isNull(key)) return null;
    if (Array.isArray(key)) for (let i = 0; i < key.length; i++) if (this.#isNull(key[i])) return null;
    if (!hasSameType(key, this.#previous)) {
      this.#previous = copyValue(key);
      this.#typeNames.add(formatType(key));
    }
    return key ?? null;
  }

  listTypeNames(): string[] {
    return [...this.#typeNames];
  }

  #isNull(key: Key | undefined): boolean {
    return key === null || (this.#emptyIsNull && key === '');
  }
}

/** Throws if the sides' keys differ in type, or if all of one side's are undefined: such keys would never match. */
export function checkKeyTypes(namesByMapper: string[][][], sides: readonly KeySource[]): void {
  const globs = sides.map((side) => side.files);
  const [left, right] = globs.map((glob, side) => {
    const names = new Set(namesByMapper.flatMap((namesBySide) => namesBySide[side]));
    if (names.delete('undefined') && names.size === 0)
      throw new InputError(`The join key of every record of ${glob} is undefined. Check the field's name.`);
    return [...names].sort().join(' or ');
  });
  if (left === '' || right === '' || left === right) return;
  throw new InputError(
    `The join keys differ in type: ${left} in ${globs[0]}, and ${right} in ${globs[1]}. Convert one with String() or Number().`,
  );
}

function hasSameType(a: Key | undefined, b: Key | undefined): boolean {
  if (typeof a !== 'object') return typeof a === typeof b;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!hasSameType(a[i], b[i])) return false;
  return true;
}

function formatType(key: Key | undefined): string {
  return Array.isArray(key) ? `[${key.map(formatType).join(', ')}]` : typeof key;
}
