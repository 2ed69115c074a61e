import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/cli/config.ts';
import { DATASETS } from '../../src/cli/datasets.ts';
import { createEventChecks } from '../../src/datasets/events/checks/checks.ts';
import { eventsDataset } from '../../src/datasets/events/dataset.ts';
import { buildStageGraph } from '../../src/pipeline/graph.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory } from '../support/cli.ts';

const [operating, configuration] = ['operating', 'configuration'].map((page) =>
  readFileSync(getPackagePath(`docs/${page}.md`), 'utf8').replace(/ +\|/g, ' |'),
);
const load = (yaml) => loadConfig(join(createDirectory({ 'millrace.yaml': yaml }), 'millrace.yaml'));

test('the manual has every check at its level, and every stage', () => {
  for (const { name, level } of createEventChecks({ config: {}, plan: {}, tables: eventsDataset.tables }))
    expect(operating).toMatch(new RegExp(`\`${name}\`[^|]*\\| ${level} \\|`));
  for (const { name } of buildStageGraph(DATASETS)) expect(operating).toContain(`| \`${name}\` |`);
});

test.for(DATASETS.flatMap(({ tables }) => tables))(
  'the manual lists the table $name with its columns',
  ({ name, columns }) => {
    const lines = globSync(getPackagePath('docs/**/*.md')).flatMap((page) => readFileSync(page, 'utf8').split('\n'));
    const tableLines = lines.filter((line) => new RegExp(`\`${name}(\\.csv)?\``).test(line));
    expect(tableLines.join('\n')).toContain(Object.keys(columns).join(', '));
  },
);

test("the manual's sample config is valid, and it names every setting, with the gate's true defaults", async () => {
  expect(await load(configuration.match(/```yaml\n(.*?)```/s)[1])).toMatchObject({ input: ['logs/'], keep: 30 });
  const { file: _, ...defaults } = await load('');
  for (const name of Object.keys(defaults)) expect(configuration).toContain(`\`${name}\``);
  for (const [name, value] of Object.entries(defaults.gate))
    expect(configuration).toContain(`| \`${name}\` | ${value} |`);
});
