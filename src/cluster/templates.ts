import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Eta } from 'eta';
import { writeFileAtomicallySync } from '../storage/atomic-file.ts';
import { getPackagePath } from '../support/package-root.ts';
import { getGuardOption } from './access/connections.ts';
import { type Cluster, getHomePath } from './home.ts';
import type { Service } from './service.ts';

const eta = new Eta({
  tags: ['{{', '}}'],
  parse: { interpolate: '', exec: '%', raw: '~' },
  useWith: true,
  autoTrim: false,
  autoEscape: false,
});

/** Renders a file of `conf/`, whose expressions are written `{{…}}`. */
export function renderTemplate(path: string, values: object): string {
  return eta.renderString(readFileSync(getPackagePath('conf', path), 'utf8'), values);
}

/** A service's files by their path in `conf/`, rendered with the cluster's values. */
export function renderTemplates(cluster: Cluster, service: Service): [path: string, text: string][] {
  const values = { ...cluster, guardOption: getGuardOption(cluster) };
  return service.templates.flatMap(listTemplateFiles).map((path) => [path, renderTemplate(path, values)]);
}

/** Writes a service's launchers to the home's `bin/`, and its settings to the home's `conf/`. */
export function writeTemplates(cluster: Cluster, service: Service): void {
  for (const [path, text] of renderTemplates(cluster, service)) {
    const isLauncher = path.startsWith('bin/');
    const file = getHomePath(cluster, isLauncher ? '' : 'conf', path);
    if (!existsSync(file) || readFileSync(file, 'utf8') !== text)
      writeFileAtomicallySync(file, text, isLauncher ? 0o755 : 0o644);
  }
}

function listTemplateFiles(path: string): string[] {
  const source = getPackagePath('conf', path);
  if (!statSync(source).isDirectory()) return [path];
  return readdirSync(source).flatMap((entry) => listTemplateFiles(join(path, entry)));
}
