// The typed API.

export * from './events/api.ts';
export { JsonDocuments, type JsonObject, MAX_DOCUMENT_BYTES } from './formats/json-documents.ts';
export { type Combiner, mean, sum } from './mapreduce/api/combiners.ts';
export type { Context } from './mapreduce/api/context.ts';
export type { Flow } from './mapreduce/api/flow.ts';
export type { Hooks } from './mapreduce/api/hooks.ts';
export { job } from './mapreduce/api/job.ts';
export type { JoinSide, JoinType } from './mapreduce/api/join.ts';
export type { Values } from './mapreduce/api/values.ts';
export { optional } from './mapreduce/io/csv-columns.ts';
export { type CsvOptions, fromCsv } from './mapreduce/io/csv-input.ts';
export {
  fromJson,
  fromParquet,
  fromText,
  type Input,
  type JsonOptions,
  type LineOptions,
  type ParquetOptions,
} from './mapreduce/io/input.ts';
export { type Output, toCsv, toJson, toText, toTsv } from './mapreduce/io/output.ts';
export { toParquet } from './mapreduce/io/parquet-output.ts';
// The steps that it builds, for jobs that work on bytes.
export type { Counters } from './mapreduce/runner.ts';
export type { Key } from './mapreduce/shuffle/keys.ts';
export type { Block, Emit, Job, Mapper, OutputFormat, Reducer, Step, Task } from './mapreduce/step.ts';
export { MAIN_OUTPUT, MAX_LINE_BYTES } from './mapreduce/step.ts';
export { compareBytes } from './support/compare-bytes.ts';
export { InputError } from './support/errors.ts';
export type { ColumnType, RowCheck, TableDefinition, TableRow } from './tables/definition.ts';
