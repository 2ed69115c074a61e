import type { Erasure } from '../../../events/erasure/erasure.ts';
import { HashedIdSet } from '../../../events/erasure/hashed-ids.ts';
import { ANONYMOUS_PREFIX } from '../../../events/identity/page-kinds.ts';

const USER_COLUMN = /^(?:user|customer|account)(?:_?id)?$/i;
const DEVICE_COLUMN = /^anonymous$|^(?:anonymous|device|cookie)_?id$/i;
/** An id of this form may equal a count, an item's id or a word. */
const AMBIGUOUS_ID = /^(?:\d{1,9}|.{1,5})$/s;
const ESCAPE_SEQUENCE = /\\(u[0-9a-f]{4}|.)/gi;
const ESCAPED_CHARACTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const REDACTED = '(erased)';

/** Whether a row has an erased id. `possible` means that an ambiguous id is in a column of unknown meaning. */
export type Match = 'certain' | 'possible' | 'none';

/** Finds erased ids in stored text, from their hashes alone. */
export class ErasedIdMatcher {
  readonly #users: HashedIdSet;
  readonly #devices: HashedIdSet;
  readonly #lengths: number[];

  constructor({ key, users, devices }: Erasure) {
    this.#users = new HashedIdSet(key, users);
    this.#devices = new HashedIdSet(key, devices);
    this.#lengths = [...this.#users.lengths.union(this.#devices.lengths)].sort((a, b) => b - a);
  }

  /** Whether a user id of the tables is an erased user, or `anon:` and an erased anonymous id. */
  isErasedUser(id: string): boolean {
    return (
      this.#users.has(id) || (id.startsWith(ANONYMOUS_PREFIX) && this.#devices.has(id.slice(ANONYMOUS_PREFIX.length)))
    );
  }

  /** Matches a row of a table that users' code wrote. `userColumn` is the column that is declared to hold user ids. */
  matchRow(cells: Iterable<readonly [column: string, text: string]>, userColumn?: string): Match {
    let hasUserColumn = false;
    let hasAmbiguousId = false;
    for (const [column, text] of cells) {
      const isUserColumn = column === userColumn || USER_COLUMN.test(column);
      hasUserColumn ||= isUserColumn;
      if (isUserColumn && this.isErasedUser(text)) return 'certain';
      if (DEVICE_COLUMN.test(column) && this.#devices.has(text)) return 'certain';
      const ids = isUserColumn ? [] : this.findIds(text);
      if (ids.some((id) => !AMBIGUOUS_ID.test(id))) return 'certain';
      hasAmbiguousId ||= ids.length > 0;
    }
    return hasAmbiguousId && !hasUserColumn ? 'possible' : 'none';
  }

  /** The erased ids in `text` that no letter or digit adjoins. JSON's and TSV's escape sequences are decoded too. */
  findIds(text: string): string[] {
    const variants = text.includes('\\') ? [text, decodeEscapes(text)] : [text];
    return variants.flatMap((variant) => this.#findRanges(variant).map(([start, end]) => variant.slice(start, end)));
  }

  /** Replaces each erased id in `text`. */
  redactText(text: string): string {
    const ranges = this.#findRanges(text);
    const redacted = ranges.reduceRight(
      (rest, [start, end]) => rest.slice(0, start) + REDACTED + rest.slice(end),
      text,
    );
    return redacted.includes('\\') && this.findIds(redacted).length > 0 ? REDACTED : redacted;
  }

  #findRanges(text: string): [start: number, end: number][] {
    const ranges: [number, number][] = [];
    for (let start = 0; start < text.length; start++) {
      if (isAlphanumeric(text, start - 1)) continue;
      for (const length of this.#lengths) {
        const end = start + length;
        if (end > text.length || isAlphanumeric(text, end)) continue;
        const id = text.slice(start, end);
        if (!this.#users.has(id) && !this.#devices.has(id)) continue;
        ranges.push([start, end]);
        start = end - 1;
        break;
      }
    }
    return ranges;
  }
}

function isAlphanumeric(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
}

function decodeEscapes(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, (_, escaped: string) =>
    escaped.length > 1
      ? String.fromCharCode(Number.parseInt(escaped.slice(1), 16))
      : (ESCAPED_CHARACTERS[escaped] ?? escaped),
  );
}
