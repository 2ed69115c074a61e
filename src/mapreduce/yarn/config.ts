import * as v from 'valibot';

const text = v.pipe(v.string(), v.nonEmpty());

/** How jobs are submitted to YARN. */
export const hadoopConfig = v.strictObject({
  /** An existing cluster's client, in place of `HADOOP_HOME` and `HADOOP_CONF_DIR`. */
  home: v.optional(text),
  confDir: v.optional(text),
  folder: v.optional(
    v.pipe(
      v.string(),
      v.regex(/^(\/[\w@-][\w.@-]*)+$/, 'expected an absolute HDFS path of letters, digits and . _ @ -'),
    ),
  ),
  queue: v.optional(text),
  /** Hadoop's `-D` options. They override the settings that the runner chooses. */
  properties: v.optional(v.record(text, v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.toString())), {}),
  /** The Node executable that is shipped to the workers, where this machine's would not run on them. */
  runtime: v.optional(text),
  lakeGigabytes: v.optional(v.pipe(v.number(), v.minValue(0)), 20),
  /** The size of the largest per-user table that a run's directory gets as CSV. A larger one stays in HDFS. */
  maxCsvGigabytes: v.optional(v.pipe(v.number(), v.minValue(0)), 1),
});

export type HadoopConfig = v.InferOutput<typeof hadoopConfig>;
