/**
 * The source of an object literal, for generated code. Objects that a literal creates share one hidden class, and are
 * several times faster to build than by assigning properties by name.
 */
export function formatObjectLiteral(properties: readonly (readonly [name: string, expression: string])[]): string {
  // Only as a computed key does `__proto__` define a property.
  const formatName = (name: string): string => (name === '__proto__' ? '["__proto__"]' : JSON.stringify(name));
  return `{${properties.map(([name, expression]) => `${formatName(name)}: ${expression}`).join(', ')}}`;
}
