import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount, formatList, formatQuantity } from '../../../support/format.ts';
import { escapeControlCharacters } from '../../../support/printable.ts';
import { CHANGES_FILE } from '../table-reader.ts';
import type { DayChanges, FigureChange } from './compare-days.ts';

/** How two runs differ. `files` holds names. */
export interface Changes {
  files: Record<'added' | 'changed' | 'removed', string[]>;
  days: DayChanges;
}

/** The contents of a run's `changes.json`: its differences from the run that had computed the published tables. */
export interface StoredChanges extends Changes {
  previousRun: string;
}

/** The counts of a run's changes, as `run.json` records them. */
export interface ChangeCounts {
  previousRun: string;
  files: Record<keyof Changes['files'], number>;
  days: Record<keyof DayChanges, number>;
}

/** Reads the changes in a run's directory. A first run has none. */
export function readChanges(directory: string): StoredChanges | undefined {
  const path = join(directory, CHANGES_FILE);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Replaces each list by its length. */
export function countChanges({ previousRun, files, days }: StoredChanges): ChangeCounts {
  const count = ({ added, changed, removed }: Changes['files' | 'days']) => {
    return { added: added.length, changed: changed.length, removed: removed.length };
  };
  return { previousRun, files: count(files), days: count(days) };
}

/** Whether no file and no day differs. */
export function hasNoChanges({ files, days }: ChangeCounts): boolean {
  return [files, days].flatMap(Object.values).every((count) => count === 0);
}

/** One sentence, such as `Since run ID: 1 file added, 1 day added, 2 days changed.` */
export function describeChangeCounts(counts: ChangeCounts): string {
  const { previousRun, files, days } = counts;
  if (hasNoChanges(counts)) return `No new input since run ${previousRun}.`;
  const describe = (kinds: Record<string, number>, noun: string) =>
    Object.entries(kinds).flatMap(([kind, count]) => (count > 0 ? `${formatQuantity(count, noun)} ${kind}` : []));
  return `Since run ${previousRun}: ${[...describe(files, 'file'), ...describe(days, 'day')].join(', ')}.`;
}

/** The lines of `millrace runs diff`: every file and every changed day. */
export function formatChanges({ files, days }: Changes): string[] {
  const fileLines = Object.entries(files).flatMap(([kind, names]) =>
    names.map((name) => `  ${kind.padEnd(7)}  ${name}`),
  );
  const dayLines = [
    ...(['added', 'removed'] as const).flatMap((kind) =>
      days[kind].length > 0 ? `  ${kind.padEnd(7)}  ${formatList(days[kind])}` : [],
    ),
    ...days.changed.map(({ day, figures }) => `  changed  ${day}: ${figures.map(describeFigure).join(', ')}`),
  ];
  return [
    ...(fileLines.length > 0 ? ['Input files:', ...fileLines] : ['The input files are the same.']),
    ...(dayLines.length > 0 ? ['Days:', ...dayLines] : ['No day was added, removed or changed.']),
  ].map(escapeControlCharacters);
}

/** A figure's values with thousands separators, and its difference with a sign. */
export function formatFigure({ column, before, after, difference }: FigureChange) {
  const format = (value: number | string) =>
    typeof value === 'number' ? formatCount(value) : value.replace(/\B(?=(\d{3})+\.)/g, ',');
  return {
    column,
    before: format(before),
    after: format(after),
    difference: format(difference).replace(/^(?!-)/, '+'),
  };
}

function describeFigure(figure: FigureChange): string {
  const { column, before, after, difference } = formatFigure(figure);
  return `${column} ${before} → ${after} (${difference})`;
}
