import { hash } from 'node:crypto';

/** The digest of a value's JSON text. Callers store it, so a change of their arguments invalidates what they stored. */
export function hashJson(value: unknown, algorithm = 'sha256', encoding: 'hex' | 'base64url' = 'hex'): string {
  return hash(algorithm, JSON.stringify(value), encoding);
}
