import { DailySums, formatDay, type Metric } from 'millrace';
import { isAscending } from './row-checks.ts';

/** The weekly and monthly sums are changes from the day before, which the finishing step accumulates. */
const [DAU, NEW_USERS, WAU_CHANGE, MAU_CHANGE] = [0, 1, 2, 3];

/** Users active on each local day and in the 7 and 30 days that end on it, and those who were new. */
export const activeUsers: Metric = {
  name: 'active_users',
  columns: { day: 'day', dau: 'count', wau: 'count', mau: 'count', new_users: 'count' },
  key: ['day'],
  verifiers: ['spark'],
  checks: {
    active_users_possible: {
      findViolation: ({ new_users, dau, wau, mau }) =>
        isAscending(new_users, dau, wau, mau)
          ? undefined
          : `new_users, dau, wau and mau do not ascend: ${[new_users, dau, wau, mau].join(', ')}`,
    },
  },
  createFold() {
    const days = new DailySums(4);
    const { sums } = days;
    /** A user counts from an active day until `length` days after the last of those that follow it within `length`. */
    const addSpans = (activeDays: number[], length: number, change: number): void => {
      for (let index = 0; index < activeDays.length; index++) {
        const day = activeDays[index];
        if (index === 0 || activeDays[index - 1] + length < day) sums[days.getOffset(day) + change]++;
        if (index === activeDays.length - 1 || day + length < activeDays[index + 1])
          sums[days.getOffset(day + length) + change]--;
      }
    };
    return {
      addUser({ activeDays }) {
        sums[days.getOffset(activeDays[0]) + NEW_USERS]++;
        for (const day of activeDays) sums[days.getOffset(day) + DAU]++;
        addSpans(activeDays, 7, WAU_CHANGE);
        addSpans(activeDays, 30, MAU_CHANGE);
      },
      listEntries: () => days.listEntries(),
    };
  },
  *finish({ entries }) {
    let [wau, mau] = [0, 0];
    for (const [[day], sums] of entries) {
      wau += sums[WAU_CHANGE];
      mau += sums[MAU_CHANGE];
      if (sums[DAU] > 0) yield [formatDay(Number(day)), sums[DAU], wau, mau, sums[NEW_USERS]];
    }
  },
};
