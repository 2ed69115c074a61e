import * as v from 'valibot';

/** The `lake` section of the config. */
export const lakeConfig = v.strictObject({
  /** The directory of the Iceberg tables. By default they are in HDFS. */
  location: v.optional(
    v.pipe(v.string(), v.regex(/^s3:\/\/[a-z\d][a-z\d.-]+(\/[\w.=-]+)*\/?$/, 'expected s3://BUCKET/PREFIX')),
  ),
});
