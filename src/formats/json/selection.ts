/** The properties to keep of an object, each with the selection of its value. `undefined` keeps a whole value. */
export type Selection = Map<string, Selection> | undefined;

/** Builds a selection from dotted paths, such as `context.page.url`. A path applies to each element of an array. */
export function createSelection(paths: readonly string[]): Selection {
  const groups = Map.groupBy(paths, (path) => path.split('.', 1)[0]);
  const selectChildren = (name: string, group: string[]): Selection =>
    group.includes(name) ? undefined : createSelection(group.map((path) => path.slice(name.length + 1)));
  return new Map([...groups].map(([name, group]) => [name, selectChildren(name, group)]));
}

/** Copies the selected parts of a parsed value. */
export function applySelection(value: unknown, selection: Selection): unknown {
  if (!selection || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((element) => applySelection(element, selection));
  const selected = Object.entries(value).filter(([name]) => selection.has(name));
  return Object.fromEntries(selected.map(([name, child]) => [name, applySelection(child, selection.get(name))]));
}
