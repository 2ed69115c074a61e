import { resolve } from 'node:path';
import type { Block, Mapper, Task } from '../../mapreduce/step.ts';
import { InputError } from '../../support/errors.ts';
import type { EventBatch } from '../batch.ts';
import type { LocalClock } from '../clock.ts';
import { REJECTIONS } from '../model.ts';
import { EventParser } from '../parse/parser.ts';
import type { RawRows } from '../parse/raw-rows.ts';
import type { RowStatistics } from '../row-statistics.ts';
import { PipeInput } from './pipe-input.ts';
import { loadTransform, readTaskConfig, type TaskConfig, TRANSFORM_FILE } from './task-config.ts';

/** The counter group that holds `read` and the row statuses. */
export const ROW_COUNTERS = 'Millrace rows';

/** The counter of lines that may be parts of a row with a line end inside quotes. */
export const OPEN_QUOTE_COUNTER = ['Millrace input', 'lines with an open quote'] as const;

/** The counter group of the optional fields that JSON records have, though the start of their file did not show them. */
export const LATE_FIELD_COUNTERS = 'Millrace late fields';

/** Takes a mapper's valid events, or else its rows as they were read. */
export type EventSink = {
  /** Gets the statistics of consecutive blocks of one file. Without it, `finish` gets those of all blocks. */
  addStatistics?(statistics: RowStatistics): void;
  finish?(statistics: RowStatistics): void;
} & ({ addEvents(events: EventBatch): void } | { addRawRows(rows: RawRows): void });

/** A mapper that parses its blocks for a sink, and counts the rows that it rejects. The sink is made for the first line. */
export function createEventMapper(
  task: Task,
  createSink: (config: TaskConfig, clock: LocalClock) => EventSink,
  { countsLines = false } = {},
): Mapper {
  let started: { parser: EventParser; sink: EventSink } | undefined;
  let currentFile: string | undefined;

  function start(config: TaskConfig): { parser: EventParser; sink: EventSink } {
    const hasTransform = Object.values(config.files).some(({ layout }) => layout.hasTransform);
    const transform = hasTransform ? loadTransform(resolve(task.sideFile(TRANSFORM_FILE))) : undefined;
    const parser = new EventParser(config.settings, config.schema, transform);
    return { parser, sink: createSink(config, parser.clock) };
  }

  function parse(input: Block, config: TaskConfig): void {
    started ??= start(config);
    const { parser, sink } = started;
    const { layout, name } = config.files[input.file];
    if (name !== currentFile && sink.addStatistics) reportStatistics();
    currentFile = name;
    const block = { ...input, file: name };
    if ('addRawRows' in sink) parser.readRows(block, layout, sink.addRawRows);
    else parser.parse(block, layout, sink.addEvents);
    if (countsLines) parser.countRead(name);
    if (parser.reader.openQuoteCount > 0) task.count(...OPEN_QUOTE_COUNTER, parser.reader.openQuoteCount);
  }

  function reportStatistics(): void {
    if (!started || currentFile === undefined) return;
    const { statistics } = started.parser;
    started.sink.addStatistics?.(statistics);
    for (const rows of statistics.files.values())
      for (const name of ['read', 'valid', ...REJECTIONS] as const)
        if (rows[name] > 0) task.count(ROW_COUNTERS, name, rows[name]);
    statistics.clear();
  }

  const config = readTaskConfig(task);
  const pipe = config ? undefined : new PipeInput(task, parse);
  return {
    map: (block) => (pipe ? pipe.add(block) : parse(block, config as TaskConfig)),
    finish() {
      pipe?.finish();
      if (!started) return;
      const { statistics } = started.parser;
      const [lateField] = statistics.lateFields.intersection(new Set(['anonymous', 'eventId', 'order']));
      if (pipe && lateField)
        throw new InputError(`The field "${lateField}" first appears after the first lines. Use \`millrace job run\`.`);
      started.sink.finish?.(statistics);
      reportStatistics();
      for (const field of statistics.lateFields) task.count(LATE_FIELD_COUNTERS, field);
    },
  };
}
