import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Eta } from 'eta';
import { RecordFieldReader } from '../../../events/parse/record-fields.ts';
import type { EventRecord } from '../../../events/parse/record-paths.ts';
import { applyTransform } from '../../../events/parse/transform.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import type { RemoteFiles } from '../../../storage/remote-files.ts';
import { InputError } from '../../../support/errors.ts';
import { formatCount, formatList, formatQuantity } from '../../../support/format.ts';
import { getPackagePath } from '../../../support/package-root.ts';
import { escapeControlCharacters } from '../../../support/printable.ts';
import { loadTransformFile } from '../input/load-sources.ts';
import { profileColumns } from './profile.ts';
import { proposeBuiltInSource } from './propose-built-in-source.ts';
import { proposeOwnSource } from './propose-own-source.ts';
import { proposeBehaviors, proposeMoneySettings, proposeTimeSettings } from './propose-settings.ts';
import { type InputSample, sampleFiles } from './sample.ts';
import { chooseStarterTransform } from './starter-transform.ts';

const templates = new Eta({ views: getPackagePath('templates/init'), autoEscape: false, autoTrim: [false, 'nl'] });

export interface InitRequest {
  /** As the user gave them, for the config's `input`. */
  inputs: readonly string[];
  files: readonly FoundFile[];
  remoteFiles: RemoteFiles;
  /** The path that a starter transform would be written to. */
  transformPath: string;
  scratch: string;
}

/** The texts of a new project's files, and a summary for the terminal. */
export interface ConfigProposal {
  config: string;
  transform?: string;
  summary: string;
}

/** Profiles a sample of the files, and proposes the config that reads them. */
export async function proposeConfig(request: InitRequest): Promise<ConfigProposal> {
  const { inputs, files, remoteFiles, transformPath, scratch } = request;
  const samples = await sampleFiles(files, scratch, remoteFiles);
  const first = samples.find(({ records }) => records.length > 0);
  if (!first) throw new InputError(`There are no data rows in ${formatList(files.map(({ name }) => name))}.`);
  let records = samples.flatMap((sample) => sample.records);
  const sampleSize = describeSample(samples, records.length, files.length);

  const builtIn = proposeBuiltInSource(first);
  const profiles = builtIn ? [] : profileColumns(records);
  const starter = builtIn ? undefined : chooseStarterTransform(profiles);
  const transform = starter && renderTemplate(`${starter.template}.ts`, starter.values);
  if (transform) records = await transformSamples(samples, transform, scratch);
  const source =
    builtIn ??
    proposeOwnSource(transform ? profileColumns(records) : profiles, records, first.isHeaderless && !transform);

  const reader = new RecordFieldReader(source.mapping);
  const rows = records.map((record) => ({ ...reader.read(record).values, ...source.mapping.constants }));
  const names = proposeBehaviors(rows, source);
  const times = proposeTimeSettings(rows);
  const money = proposeMoneySettings(rows, source);
  const needsEncoding = samples.some(({ isUtf8 }) => !isUtf8);
  const decisions = [
    starter && `${starter.decision} See ${transformPath}.`,
    needsEncoding && 'The input is not UTF-8. Uncomment "encoding", and name the right one.',
    ...[source, names, times, money].flatMap((proposal) => proposal.decisions),
  ].filter((decision) => typeof decision === 'string');

  const values = { ...source, ...names, ...times, ...money, inputs, sampleSize, needsEncoding, decisions };
  const config = renderTemplate('millrace.yaml', { ...values, transformPath: transform && transformPath });
  return { config, transform, summary: renderTemplate('summary.txt', values) };
}

function describeSample(samples: InputSample[], rowCount: number, fileCount: number): string {
  const isComplete = samples.length === fileCount && samples.every((sample) => sample.isComplete);
  if (isComplete) return `all ${formatQuantity(rowCount, 'row')} of ${formatQuantity(fileCount, 'file')}`;
  return `a sample of ${formatQuantity(rowCount, 'row')} from ${samples.length} of ${formatQuantity(fileCount, 'file')}`;
}

/** Runs the transform from its text, as a run will. */
async function transformSamples(samples: InputSample[], code: string, scratch: string): Promise<EventRecord[]> {
  const path = join(scratch, 'transform.ts');
  await writeFile(path, code);
  const { transform } = await loadTransformFile(path, scratch);
  return samples.flatMap(({ name, records }) => records.flatMap((record) => applyTransform(transform, record, name)));
}

/** In a template, `it.literal` writes a value as JSON on one line, `it.scalar` as YAML, and `it.comment` writes plain text. */
function renderTemplate(name: string, values: object): string {
  const literal = (value: unknown): string => escapeControlCharacters(JSON.stringify(value));
  const scalar = (value: string | string[] | number | { value: string }): string => {
    if (Array.isArray(value)) return `[${value.map(scalar).join(', ')}]`;
    if (typeof value === 'object') return `{ value: ${scalar(value.value)} }`;
    const isPlain = typeof value === 'string' && /^(?!(?:true|false|null)$)[a-z_][\w./-]*$/i.test(value);
    return isPlain ? value : literal(value);
  };
  return templates.render(`${name}.eta`, { ...values, literal, scalar, comment: escapeControlCharacters, formatCount });
}
