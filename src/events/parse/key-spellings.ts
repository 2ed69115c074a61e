import type { FieldMap } from '../fields.ts';
import { normalizeName } from '../layout/layout.ts';
import { isObject } from './record-paths.ts';

const MAX_CACHED_KEYS = 10_000;

/** Finds nested keys in a spelling that the sample did not show, such as `Order ID` for `properties.order_id`. */
export class KeySpellings {
  readonly #exactKeys: Set<string>;
  readonly #normalizedKeys: Set<string>;
  readonly #isVariantByKey = new Map<string, boolean>();
  /** Many paths look into one object, so its variants are listed once. */
  #lastParent: unknown;
  #lastVariants: string[] = [];

  constructor(paths: FieldMap<string[][]>) {
    const keys = (Object.values(paths) as string[][][]).flat().flatMap((path) => path.slice(1));
    this.#exactKeys = new Set(keys);
    this.#normalizedKeys = new Set(keys.map(normalizeName));
  }

  /** Whether a key is another spelling of a path's nested key. */
  isVariant(key: string): boolean {
    let isVariant = this.#isVariantByKey.get(key);
    if (isVariant === undefined) {
      isVariant = !this.#exactKeys.has(key) && this.#normalizedKeys.has(normalizeName(key));
      if (this.#isVariantByKey.size < MAX_CACHED_KEYS) this.#isVariantByKey.set(key, isVariant);
    }
    return isVariant;
  }

  /** The member of `parent` whose key is another spelling of `key`. */
  findMember(parent: unknown, key: string): unknown {
    if (!isObject(parent) || Array.isArray(parent)) return undefined;
    if (parent !== this.#lastParent) {
      this.#lastParent = parent;
      this.#lastVariants = Object.keys(parent).filter((one) => this.isVariant(one));
    }
    const variant = this.#lastVariants.find((one) => normalizeName(one) === normalizeName(key));
    return variant === undefined ? undefined : parent[variant];
  }
}
