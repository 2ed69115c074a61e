import { ANONYMOUS, USER } from '../fields.ts';
import { NULL_ID } from '../ids.ts';
import { IdNormalizer } from '../parse/id-normalizer.ts';
import type { RawRows } from '../parse/raw-rows.ts';
import { UNREADABLE } from '../parse/time.ts';
import type { Erasure } from './erasure.ts';
import { HashedIdSet } from './hashed-ids.ts';

/** Rejects the rows of erased people before validation, so that no event or sample is made from them. */
export class ErasureFilter {
  readonly #users: HashedIdSet;
  readonly #devices: HashedIdSet;
  readonly #sharedDevices: HashedIdSet;
  readonly #normalizer: IdNormalizer;

  constructor({ key, users, devices, sharedDevices }: Erasure, nullValues: readonly string[]) {
    this.#users = new HashedIdSet(key, users);
    this.#devices = new HashedIdSet(key, devices);
    this.#sharedDevices = new HashedIdSet(key, sharedDevices);
    this.#normalizer = new IdNormalizer(nullValues);
  }

  /** Another user's row on an erased person's device stays, and loses its anonymous id. */
  rejectRows({ batch, texts, details }: RawRows): void {
    const [users, devices] = [batch.slots[USER], batch.slots[ANONYMOUS]];
    for (const column of [users, devices]) this.#normalizer.normalizeColumn(column, batch.size, texts);
    const text = texts.words;
    batch.text = text;
    for (let row = 0; row < batch.size; row++) {
      const device = devices[row];
      const isErasedDevice = this.#devices.hasCode(device, text);
      if (isErasedDevice) devices[row] = NULL_ID;
      if (users[row] === NULL_ID ? !isErasedDevice : !this.#users.hasCode(users[row], text)) continue;
      const isNewDevice = device !== NULL_ID && !isErasedDevice && !this.#sharedDevices.hasCode(device, text);
      details.set(row, { malformed: isNewDevice ? 'erased_new_device' : 'erased' });
      batch.ts[row] = UNREADABLE;
    }
  }
}
