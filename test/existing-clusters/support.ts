import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { createDirectory } from '../support/cli.ts';

/** The path of a file in `fixtures/`. */
export const getFixturePath = (name) => join(import.meta.dirname, 'fixtures', name);

/** Downloads the jars that `fixtures/NAME.pom.xml` depends on, and returns their directory. */
export async function fetchTestJars(name) {
  const directory = createDirectory();
  const options = ['--batch-mode', '--quiet', '--file', getFixturePath(`${name}.pom.xml`)];
  await execa('mvn', [...options, 'dependency:copy-dependencies', `-DoutputDirectory=${directory}`]);
  return directory;
}

/** A new Hadoop configuration directory: a copy of `base`, if given, in which `files` map each XML file to its properties. */
export function createConfDirectory(files, base) {
  const directory = createDirectory();
  if (base) cpSync(base, directory, { recursive: true });
  for (const [file, properties] of Object.entries(files)) {
    const elements = Object.entries(properties).map(
      ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`,
    );
    writeFileSync(join(directory, file), `<configuration>${elements.join('\n')}</configuration>`);
  }
  return directory;
}
