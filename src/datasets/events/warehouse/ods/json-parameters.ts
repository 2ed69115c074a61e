// The parameters of `hive/ods/json_documents.sql`, which find the lines that a plain JSON path would misread.
import { formatParameter, type ScriptParameters } from '../../../../engines/hive/script.ts';
import { listFieldEntries } from '../../../../events/fields.ts';
import { type JsonLayout, normalizeName } from '../../../../events/layout/layout.ts';

const NUMERIC_FIELDS: readonly string[] = ['time', 'price', 'quantity', 'amount'];

/** The SQL of a path's value in `document`. */
export function selectJsonValue(path: readonly string[]): string {
  return `get_json_object(document, ${formatParameter(['$', 'r', ...path].join('.'))})`;
}

/** The patterns match at any depth, so they may send a file to the converter that Hive could have read. */
export function getJsonParameters({ paths, lateKeys = {} }: JsonLayout): ScriptParameters {
  const entries = listFieldEntries(paths);
  const allPaths = entries.flatMap(([, alternatives]) => alternatives);
  const textPaths = entries.flatMap(([field, alternatives]) => (NUMERIC_FIELDS.includes(field) ? [] : alternatives));
  const matchLastKeys = (some: string[][]) => matchKeys(some.map((path) => path[path.length - 1]));
  const [topKeys, nestedKeys] = [allPaths.map(([key]) => key), allPaths.flatMap((path) => path.slice(1))];
  // A key that is mapped at one depth may be another spelling of a key at a different depth.
  const variantPaths = [
    ...nestedKeys
      .filter((key) => !topKeys.includes(key) && Object.hasOwn(lateKeys, normalizeName(key)))
      .map((key) => [key]),
    ...allPaths.flatMap((path) =>
      path.flatMap((nested, depth) =>
        topKeys
          .filter((key) => depth > 0 && !nestedKeys.includes(key) && normalizeName(key) === normalizeName(nested))
          .map((key) => [...path.slice(0, depth), key]),
      ),
    ),
  ];
  return {
    unsupported_value_pattern: [
      // An array, or JSON text, on the way to a value.
      `${matchKeys(allPaths.flatMap((path) => path.slice(0, -1)))}["\\[]`,
      `${matchLastKeys(allPaths)}[\\[{]`,
      // Java and JavaScript spell a double differently.
      `${matchLastKeys(textPaths)}(?:-0|-?[0-9]+[.eE])`,
    ].join('|'),
    known_key_pattern: matchKeys([...topKeys, ...nestedKeys]),
    key_variant_pattern: matchKeys([...Object.keys(lateKeys), ...nestedKeys.map(normalizeName)]),
    variant_values: { sql: ['cast(null as string)', ...new Set(variantPaths.map(selectJsonValue))].join(', ') },
  };
}

/** A pattern for any of `keys` with its colon. They have no character that is special in a pattern. */
function matchKeys(keys: readonly string[]): string {
  return keys.length > 0 ? `"(?:${[...new Set(keys)].join('|')})"\\s*:\\s*` : '(?!)';
}
