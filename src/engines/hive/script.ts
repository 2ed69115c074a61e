import { readFileSync } from 'node:fs';
import { getPackagePath } from '../../support/package-root.ts';

/** An identifier or a part of a statement, from Millrace's own files. It must never hold a user's text. */
export interface SqlFragment {
  sql: string;
}

/** Text always becomes a quoted literal, and a list becomes such literals separated by commas. */
export type Parameter = string | number | readonly string[] | SqlFragment;
export type ScriptParameters = Record<string, Parameter>;

/** The statements of a file in `hive/`, with each `${name}` filled in. */
export function renderStatements(file: string, parameters: ScriptParameters): string[] {
  const text = readFileSync(getPackagePath('hive', file), 'utf8').replaceAll(/^\s*--.*\n/gm, '');
  const statements = text.split(/;$/m).map((statement) => statement.trim());
  return statements.filter(Boolean).map((statement) =>
    statement.replaceAll(/\$\{(\w+)\}/g, (_, name: string) => {
      if (!Object.hasOwn(parameters, name)) throw new Error(`hive/${file} needs the parameter ${name}.`);
      return formatParameter(parameters[name]);
    }),
  );
}

/** Renders a file that is a part of another file's statement. */
export function renderFragment(file: string, parameters: ScriptParameters): SqlFragment {
  return { sql: renderStatements(file, parameters)[0] };
}

/** A parameter as SQL. */
export function formatParameter(value: Parameter): string {
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string') return quoteLiteral(value);
  if ('sql' in value) return value.sql;
  return value.map(quoteLiteral).join(', ');
}

/** Escapes all but plain characters, since Hive expands `${...}` and strips comments before it parses a statement. */
function quoteLiteral(text: string): string {
  const escapeCodeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `'${text.replaceAll(/[^\w/:.+]/g, escapeCodeUnit)}'`;
}
