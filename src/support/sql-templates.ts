import { Eta } from 'eta';
import { getPackagePath } from './package-root.ts';

const templates = new Eta({ views: getPackagePath('templates/sql'), autoEscape: false, cache: true });

/** Renders a statement of `templates/sql/`. In a template, `it.name` quotes an identifier and `it.text` a string. */
export function renderSql(template: string, values: object): string {
  return templates.render(`${template}.sql.eta`, {
    ...values,
    name: (identifier: string) => `"${identifier.replaceAll('"', '""')}"`,
    text: (value: string) => `'${value.replaceAll("'", "''")}'`,
  });
}
