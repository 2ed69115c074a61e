import type { HashedId } from './hashed-ids.ts';

/** The event name and user id of an erased row in Hive's input. Hive counts it as `ignored`. */
export const ERASED_NAME = '(erased)';

/** The ids of the people who are erased, as plain JSON. */
export interface Erasure {
  /** The secret of the hashes, in hexadecimal. It must not be stored with a run. */
  key: string;
  users: HashedId[];
  /** The anonymous ids that belong to those users. */
  devices: HashedId[];
  /** The anonymous ids that one of those users appears with, but that belong to another user. */
  sharedDevices: HashedId[];
}

/** Event settings without the list of erased ids and its key. */
export function omitErasure<Settings extends { erasure?: Erasure }>(settings: Settings): Settings {
  return { ...settings, erasure: undefined };
}
