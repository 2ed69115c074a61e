/** An option that takes one text value. */
export function createStringOption(describe: string) {
  return { type: 'string', requiresArg: true, describe } as const;
}

/** The option `--out`. */
export const OUTPUT_DIRECTORY_OPTION = createStringOption('Output directory [default: results]');

/** The help text of `--engine`. */
export const ENGINE_HELP = '[default: hadoop once there is a cluster, else local]';
