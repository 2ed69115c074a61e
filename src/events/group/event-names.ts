import { InputError } from '../../support/errors.ts';
import { IdDictionary } from '../dictionary.ts';
import type { EventSchema } from '../schema.ts';

/** Far more names than any tracking plan has. */
const MAX_EVENT_NAMES = 100_000;

/** A reducer's codes of event names: those of the schema, and then those that only `"*"` covers, as they appear. */
export class EventNames {
  /** By code, in lower case. */
  readonly names: string[];
  readonly listedCount: number;
  readonly #codes = new Map<string, number>();
  readonly #spellings = new IdDictionary();
  readonly #codesBySpelling: number[] = [];

  constructor({ names }: EventSchema) {
    this.names = [...names];
    this.listedCount = names.length;
  }

  /** The code of an unlisted name, from what `NameMapper` left in its row. */
  resolve(cell: number, text: Int32Array): number {
    const index = this.#spellings.indexOf(cell < 0 ? cell : cell - this.listedCount, text);
    if (index === this.#codesBySpelling.length) this.#addSpelling(this.#spellings.getText(index).toLowerCase());
    return this.#codesBySpelling[index];
  }

  #addSpelling(name: string): void {
    if (this.#spellings.size > MAX_EVENT_NAMES) {
      throw new InputError(
        `The input has over ${MAX_EVENT_NAMES} event names, such as ${JSON.stringify(name.slice(0, 80))}. ` +
          'Check the column for "behavior".',
      );
    }
    this.#codesBySpelling.push(this.#codes.getOrInsertComputed(name, () => this.names.push(name) - 1));
  }
}
