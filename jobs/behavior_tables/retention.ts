import { formatDay, growArray, type Metric } from 'millrace';

const NO_USERS: Int32Array = new Int32Array(0);

/** Users by their first active day, and by the days since then on which they were active. */
export const retention: Metric = {
  name: 'retention',
  columns: { cohort_day: 'day', day_offset: 'count', users: 'count' },
  key: ['cohort_day', 'day_offset'],
  verifiers: ['spark'],
  createFold() {
    // Ten years have millions of counts, which as plain arrays would take several times the memory.
    const cohorts = new Map<number, Int32Array>();
    return {
      addUser({ activeDays }) {
        const firstDay = activeDays[0];
        const dayCount = activeDays[activeDays.length - 1] - firstDay + 1;
        let users = cohorts.get(firstDay) ?? NO_USERS;
        if (users.length < dayCount) {
          users = growArray(users, dayCount);
          cohorts.set(firstDay, users);
        }
        for (const day of activeDays) users[day - firstDay]++;
      },
      listEntries: () =>
        cohorts
          .entries()
          .map(([firstDay, users]) => [[firstDay], [...users.subarray(0, users.findLastIndex(Boolean) + 1)]]),
    };
  },
  *finish({ entries }) {
    for (const [[firstDay], users] of entries) {
      const cohortDay = formatDay(Number(firstDay));
      for (const [offset, count] of users.entries()) if (count > 0) yield [cohortDay, offset, count];
    }
  },
};
