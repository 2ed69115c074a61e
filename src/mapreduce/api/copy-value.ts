/** A deeper value may be cyclic, and its deeper levels are shared. */
const MAX_DEPTH = 8;

/** Copies plain data deeply, much faster than `structuredClone`. Instances of other classes are returned unchanged. */
export function copyValue<V>(value: V, depth = 0): V {
  return typeof value !== 'object' || value === null || depth === MAX_DEPTH
    ? value
    : (copyObject(value, depth + 1) as V);
}

function copyObject(value: object, depth: number): object {
  if (Array.isArray(value)) {
    const copy = value.slice();
    for (let i = 0; i < copy.length; i++) if (typeof copy[i] === 'object') copy[i] = copyValue(copy[i], depth);
    return copy;
  }
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) {
    const copy: Record<string, unknown> = prototype ? { ...value } : Object.assign(Object.create(null), value);
    for (const name in copy) if (typeof copy[name] === 'object') copy[name] = copyValue(copy[name], depth);
    return copy;
  }
  if (prototype === Set.prototype) return new Set(value as Set<unknown>);
  if (prototype === Date.prototype) return new Date(value as Date);
  if (prototype === Map.prototype)
    return new Map(Array.from(value as Map<unknown, unknown>, ([key, item]) => [key, copyValue(item, depth)]));
  // A `Buffer`'s own `slice` does not copy.
  return ArrayBuffer.isView(value) && 'length' in value ? Uint8Array.prototype.slice.call(value) : value;
}
