import { countByTime, type Metric } from 'millrace';
import { BEHAVIOR_COUNTS } from './columns.ts';

/** Events by local hour of the day. */
export const hourly: Metric = {
  name: 'hourly',
  columns: { hour: 'count', ...BEHAVIOR_COUNTS },
  key: ['hour'],
  verifiers: ['hive'],
  createFold: () => countByTime('hour'),
  *finish({ entries }) {
    for (const [[hour], [pv, cart, fav, buy]] of entries) yield [hour, pv, cart, fav, buy];
  },
};
