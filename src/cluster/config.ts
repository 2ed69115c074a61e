import * as v from 'valibot';

const createIntegerSchema = (min: number, max: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

/** The `cluster` section of the config. `millrace cluster setup` applies it, and saves it as the defaults of later setups. */
export const clusterConfig = v.strictObject({
  services: v.optional(v.array(v.string())),
  portOffset: v.optional(createIntegerSchema(0, 40_000)),
  ports: v.optional(v.record(v.string(), createIntegerSchema(1024, 65_535))),
  memoryGiB: v.optional(createIntegerSchema(4, 4096)),
  trustedAccounts: v.optional(v.array(v.string())),
  serviceAccount: v.optional(v.string()),
  /** The S3 service in which Trino stores a lake, if it is not the cluster's MinIO. */
  s3: v.optional(
    v.strictObject({
      region: v.pipe(v.string(), v.regex(/^[\w-]+$/, 'expected the name of a region')),
      endpoint: v.optional(v.pipe(v.string(), v.regex(/^https?:\/\/[\w.:/-]+$/, 'expected an http or https URL'))),
    }),
  ),
});

export type ClusterConfig = v.InferOutput<typeof clusterConfig>;
