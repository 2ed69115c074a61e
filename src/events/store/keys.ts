import { hashId, IdTexts } from '../ids.ts';

const scratchTexts = new IdTexts();

/**
 * The key under which the store keeps the rows of a user or a device: 31 bits of the id's hash, whose lowest bits are
 * also its partition. Ids that share a key are always folded together, which costs time but changes no result.
 */
export function getStoreKey(code: number, text: Int32Array): number {
  return hashId(code, text) & 0x7fffffff;
}

/** As `getStoreKey`, for an id given as a string. */
export function getStoreKeyOfText(id: string): number {
  scratchTexts.clear();
  const code = scratchTexts.encode(id);
  return getStoreKey(code, scratchTexts.words);
}
