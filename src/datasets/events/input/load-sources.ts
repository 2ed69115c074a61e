import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { EventLogConfig } from '../../../events/config.ts';
import type { Candidates } from '../../../events/layout/sniff.ts';
import { describeTransformError, type Transform } from '../../../events/parse/transform.ts';
import { applyOverrides, checkEncoding, getSource } from '../../../events/settings.ts';
import { SOURCES } from '../../../events/sources/built-in.ts';
import type { Source, SourceOptions } from '../../../events/sources/source.ts';
import { loadTransform } from '../../../events/steps/task-config.ts';
import { getErrorMessage, InputError } from '../../../support/errors.ts';
import { isVolatileCode } from '../store/volatile-code.ts';
import type { BuiltCode } from './built-code.ts';

/** The user's sources, which are tried first and replace built-in ones of the same name, and then the built-in ones. */
export function listSources({ sources }: Pick<EventLogConfig, 'sources'>): Record<string, Source> {
  const own = Object.fromEntries(
    Object.entries(sources).map(([name, source]) => [name, { ...source, isUserDefined: true }]),
  );
  return { ...own, ...SOURCES, ...own };
}

/** The sources that a file may have, under the overrides, with their transforms built into `scratch` and loaded. */
export async function loadCandidates(
  sources: Record<string, Source>,
  named: string | undefined,
  overrides: SourceOptions,
  scratch: string,
): Promise<{ candidates: Candidates; bundles: Map<string, BuiltCode> }> {
  const allowed = Object.entries(named ? { [named]: getSource(named, sources) } : sources);
  const amended = Object.fromEntries(allowed.map(([name, source]) => [name, applyOverrides(source, overrides)]));
  const bundles = new Map<string, BuiltCode>();
  const transforms: Record<string, Transform> = {};
  for (const { transform: file, encoding } of Object.values(amended)) {
    checkEncoding(encoding);
    if (file === undefined || bundles.has(file)) continue;
    const { transform, ...built } = await loadTransformFile(file, scratch);
    bundles.set(file, built);
    transforms[file] = transform;
  }
  return { candidates: { sources: amended, headerless: named ?? 'generic', transforms }, bundles };
}

/** Builds the transform in `file` into `directory`, and loads it. */
export async function loadTransformFile(
  file: string,
  directory: string,
): Promise<BuiltCode & { transform: Transform }> {
  const built = await buildTransform(file, directory);
  return { ...built, transform: loadBuiltTransform(file, built.bundle) };
}

async function buildTransform(file: string, directory: string): Promise<BuiltCode> {
  if (!existsSync(file)) throw new InputError(`The transform ${file} does not exist.`);
  const { build } = await import('esbuild');
  const options = {
    bundle: true,
    platform: 'node',
    format: 'cjs',
    sourcemap: 'inline',
    sourcesContent: false,
  } as const;
  const { outputFiles } = await build({
    ...options,
    entryPoints: [resolve(file)],
    write: false,
    logLevel: 'silent',
  }).catch((error) => {
    throw new InputError(`Cannot build the transform ${file}: ${getErrorMessage(error)}`);
  });
  const digest = hash('sha256', outputFiles[0].contents).slice(0, 32);
  const bundle = resolve(join(directory, `transform-${digest}.cjs`));
  await writeFile(bundle, outputFiles[0].contents);
  return { bundle, digest, isVolatile: isVolatileCode(outputFiles[0].text) };
}

function loadBuiltTransform(file: string, bundle: string): Transform {
  let transform: unknown;
  try {
    transform = loadTransform(bundle);
  } catch (error) {
    throw new InputError(`Cannot load the transform ${file}: ${describeTransformError(error)}`);
  }
  if (typeof transform !== 'function')
    throw new InputError(`The transform ${file} must export a function as its default.`);
  return transform as Transform;
}
