import * as v from 'valibot';

const text = v.pipe(v.string(), v.nonEmpty());
const settings = v.optional(
  v.record(
    v.pipe(v.string(), v.regex(/^\w[\w.-]*$/, 'expected the name of a setting')),
    v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.toString()),
  ),
  {},
);

const hive = v.pipe(
  v.strictObject({
    /** An existing cluster's HiveServer2. */
    url: v.optional(v.pipe(v.string(), v.startsWith('jdbc:hive2://'))),
    /** Where its JDBC driver is. */
    classPath: v.optional(v.array(text), []),
    java: v.optional(text),
    schemaPrefix: v.optional(
      v.pipe(v.string(), v.regex(/^([a-z]\w*)?$/, 'expected letters, digits and _'), v.toLowerCase()),
    ),
    settings,
  }),
  v.check(({ url, classPath }) => !url || classPath.length > 0, 'a url needs a classPath that holds the JDBC driver'),
);

const spark = v.strictObject({
  /** An existing cluster's `spark-submit`. */
  submit: v.optional(text),
  settings,
});

/** The config of the Hive and Spark that verify a run. */
export const warehouseConfig = v.strictObject({ hive: v.optional(hive, {}), spark: v.optional(spark, {}) });
