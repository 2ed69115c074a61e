/** A user's transform or metrics, with all that they import. */
export interface BuiltCode {
  bundle: string;
  digest: string;
  /** See `isVolatileCode`. */
  isVolatile: boolean;
}
