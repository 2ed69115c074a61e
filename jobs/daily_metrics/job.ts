import { ALL_BEHAVIORS, countByTime, createCountingJob, formatDay } from 'millrace';

/** Writes `day, behavior, count` for every behaviour that a local day has. */
export default createCountingJob(
  'daily_metrics',
  () => countByTime('day'),
  (day, counts) =>
    ALL_BEHAVIORS.flatMap((name, behavior) =>
      counts[behavior] > 0 ? `${formatDay(Number(day))}\t${name}\t${counts[behavior]}\n` : [],
    )
      .sort()
      .join(''),
);
