import type { EventSettings, FileRows } from '../../../events/model.ts';

/** Whether a file's text may have an erased id, so that Hive must get it converted instead of unchanged. */
export function mayNameErasedPerson({ erasure, fields }: EventSettings, { ignored, malformed }: FileRows): boolean {
  // Another user's valid row may have an erased anonymous id.
  return erasure !== undefined && (ignored + malformed > 0 || fields.includes('anonymous'));
}
