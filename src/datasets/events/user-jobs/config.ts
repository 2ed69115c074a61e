import * as v from 'valibot';

/** The directory of the jobs' outputs, in a run's directory. */
export const JOBS_DIRECTORY = 'jobs';

/** One path or several. */
export const inputPaths = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((input) => [input].flat()),
);

const path = v.pipe(v.string(), v.nonEmpty());
const param = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));

/** The user's jobs in the pipeline: each is a file, or a file with its input, parameters and side files. */
export const jobsConfig = v.array(
  v.pipe(
    v.unknown(),
    v.transform((entry) => (typeof entry === 'string' ? { file: entry } : entry)),
    v.strictObject({
      file: path,
      input: v.optional(
        v.pipe(
          inputPaths,
          v.check((paths) => paths.length > 0 && !paths.includes('-'), 'expected files, directories or globs'),
        ),
      ),
      params: v.optional(v.record(v.string(), param), {}),
      sideFiles: v.optional(v.record(v.string(), path), {}),
    }),
  ),
);
