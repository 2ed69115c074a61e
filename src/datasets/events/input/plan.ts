import { hash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import type { Field } from '../../../events/fields.ts';
import { isFiveColumnLayout, type Layout, listMappedFields } from '../../../events/layout/layout.ts';
import {
  describeColumns,
  getSharedSource,
  listLayouts,
  requireNamedColumns,
  requireReadableTimes,
} from '../../../events/layout/resolve-source.ts';
import type { EventSettings } from '../../../events/model.ts';
import { createSettings, type Overrides } from '../../../events/settings.ts';
import { SOURCES } from '../../../events/sources/built-in.ts';
import { TaobaoDetector } from '../../../events/sources/detect-taobao.ts';
import type { PlanRequest } from '../../../pipeline/dataset.ts';
import { type FindInputsOptions, findInputs } from '../../../storage/find-inputs.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import type { ReadRange } from '../../../storage/remote-files.ts';
import { InputError } from '../../../support/errors.ts';
import { formatList } from '../../../support/format.ts';
import { escapeControlCharacters } from '../../../support/printable.ts';
import type { EventsConfig } from '../config.ts';
import type { BuiltCode } from './built-code.ts';
import type { InputStorage } from './input-storage.ts';
import { inspectFiles } from './inspect.ts';
import { listSources, loadCandidates } from './load-sources.ts';
import { readBlocks } from './read-blocks.ts';
import type { ReadableFile } from './remote-content.ts';

/** A file as the jobs read it. `path` is a working copy where the input was a stream, a download or Parquet. */
export interface InputFile extends ReadableFile {
  layout: Layout;
  /** It is in the five-column layout itself. */
  fiveColumn: boolean;
}

/** What a run will read, and how. It is plain JSON. */
export interface EventsPlan {
  settings: EventSettings;
  /** The window came with a source that nobody named. */
  windowInferred: boolean;
  files: InputFile[];
  /** Each field and its columns, such as `user=user_id`. It is empty for the five columns without a header. */
  columns: string[];
  /** The source's transform. */
  transform?: BuiltCode;
  /** The value of `--source`. */
  requestedSource?: string;
  /** The job that also has the config's metrics. */
  metrics?: BuiltCode;
  /** The inputs of the command line or the config. The demo has none. */
  namedInputs?: readonly string[];
  /** A digest of all that the plan was made from: the files' identities, the settings and the transforms. */
  inputDigest?: string;
  /** The names of the inputs that hold nothing. */
  empty: string[];
  /** The patterns under `exclude` that match no file. */
  unusedExcludes: string[];
}

export interface EventsRequest extends Pick<FindInputsOptions, 'ownPaths'>, Pick<PlanRequest, 'reusePlan'> {
  /** Required if an input is remote. */
  storage?: InputStorage;
  /** Files, directories, globs, addresses, or `-`. */
  inputs: readonly string[];
  source?: string;
  timezone?: string;
  from?: string;
  to?: string;
  config: EventsConfig;
  /** Unix seconds. */
  startedAt: number;
  /** A directory for working copies, which must outlast the jobs. */
  scratch: string;
}

/** Finds the input's files, and chooses its source, time zone and window. Flags take precedence over the config. */
export async function planEvents(request: EventsRequest): Promise<EventsPlan> {
  const { config, scratch, storage, startedAt, source: named = config.source } = request;
  const { timezone = config.timezone, from = config.from, to = config.to } = request;
  const overrides: Overrides = { ...config, timezone, from, to };
  const sources = listSources(config);
  mkdirSync(scratch, { recursive: true });
  const { candidates, bundles } = await loadCandidates(sources, named, overrides, scratch);

  const unusedExcludes: string[] = [];
  const found = await findInputs(request.inputs, config.exclude, scratch, {
    ownPaths: request.ownPaths,
    remoteFiles: storage?.remoteFiles,
    onUnmatchedPatterns: (patterns) => unusedExcludes.push(...patterns),
  });
  const transformDigests = [...bundles.values()].map(({ digest }) => digest);
  const identities = found.map(({ name, path, identity }) => [name, path, identity]);
  const inputDigest = hash('sha1', JSON.stringify([identities, named, overrides, transformDigests]));
  const earlierPlan = request.reusePlan?.<EventsPlan>(
    'events',
    (plan) => plan.inputDigest === inputDigest && hasLocalCopies(plan),
  );
  if (earlierPlan) return earlierPlan;

  const inspected = await inspectFiles((await storage?.fetchFiles(found)) ?? found, {
    candidates,
    transformDigests,
    scratch,
    storage,
  });
  const files = inspected.filter((file) => file !== undefined);
  const empty = found.filter((_, index) => !inspected[index]).map(({ name }) => name);
  if (files.length === 0)
    throw new InputError(`${formatList(empty)} ${empty.length > 1 ? 'are' : 'is'} empty: there are no data rows.`);

  const shared = getSharedSource(files);
  requireNamedColumns(files, overrides);
  const layouts = listLayouts(files);
  const inputFiles = files.map(({ name, path, original, bytes, modified, identity, remote }, index): InputFile => {
    const layout = { ...layouts[index], fileIndex: index };
    return { name, path, original, bytes, modified, identity, remote, layout, fiveColumn: isFiveColumnLayout(layout) };
  });
  const getSettings = (name: string, more = overrides) => createSettings(name, sources[name], more, startedAt, layouts);
  const transform = bundles.get(candidates.sources[shared].transform ?? '');
  const mayBeTaobao = !named && !transform && sources[shared] === SOURCES.generic;
  const isTaobao =
    mayBeTaobao &&
    (await detectTaobao(
      inputFiles,
      getSettings('taobao', { ...overrides, ...NO_WINDOW }),
      storage?.remoteFiles.readRange,
    ));
  const settings = getSettings(isTaobao ? 'taobao' : shared);
  requireReadableTimes(files, settings);
  return {
    settings,
    windowInferred: isTaobao && !from && !to,
    files: inputFiles,
    columns: inputFiles.every(({ fiveColumn }) => fiveColumn) ? [] : describeColumns(files, settings),
    transform,
    inputDigest,
    empty,
    unusedExcludes,
  };
}

/** What the run chose, in a few lines. */
export function describePlan({ settings, windowInferred, files, columns, empty, unusedExcludes }: EventsPlan): string {
  const { source, timezone, from, to } = settings;
  const window = from || to ? `window ${from ?? ''}..${to ?? ''}${windowInferred ? ' (inferred)' : ''}` : 'no window';
  const listFilesWithout = (field: Field) =>
    files.filter(({ layout }) => !listMappedFields(layout).includes(field)).map(({ name }) => name);
  const lists = {
    'No item column': listFilesWithout('item'),
    'No category column': listFilesWithout('category'),
    ...Object.fromEntries(settings.fields.map((field) => [`No ${field} column`, listFilesWithout(field)])),
    Empty: empty,
    'No file matches "exclude"': unusedExcludes,
  };
  return [
    `Source ${source}, time zone ${timezone}, ${window}`,
    ...(columns.length > 0 ? [escapeControlCharacters(`Columns: ${columns.join(', ')}`)] : []),
    ...Object.entries(lists).flatMap(([title, names]) => (names.length > 0 ? `${title}: ${formatList(names)}` : [])),
  ].join('\n');
}

/** Downloads and conversions are in a cache, which the user may delete. */
function hasLocalCopies({ files }: EventsPlan): boolean {
  return files.every(({ path }) => isRemoteAddress(path) || existsSync(path));
}

/** The detection looks at Taobao's own days and event names, whatever the run's window and funnels are. */
const NO_WINDOW = { timezone: undefined, from: undefined, to: undefined, funnels: {} };

async function detectTaobao(
  files: readonly InputFile[],
  settings: EventSettings,
  readRange?: ReadRange,
): Promise<boolean> {
  const detector = new TaobaoDetector(settings);
  for (const file of files) {
    if (!detector.needsMoreRows) break;
    await readBlocks(
      file,
      (block) => {
        detector.add(block, file.layout);
        return detector.needsMoreRows;
      },
      { readRange },
    );
  }
  return detector.isTaobao;
}
