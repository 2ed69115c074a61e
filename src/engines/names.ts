/** Where the jobs run: the values of `--engine`. */
export const ENGINES = ['local', 'hadoop'] as const;
export type Engine = (typeof ENGINES)[number];
