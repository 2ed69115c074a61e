import { defineMetric } from 'millrace';

const GAP_SECONDS = 1800;

// The table of examples/sessions.ts, as a metric.
export default defineMetric({
  name: 'sessions',
  columns: { user: 'text', first_ts: 'count', last_ts: 'count', events: 'count' },
  key: ['user', 'first_ts'],
  userColumn: 'user',
  mapUser(events, emit) {
    let start = 0;
    for (let end = 1; end <= events.length; end++) {
      if (end < events.length && events[end].ts - events[end - 1].ts <= GAP_SECONDS) continue;
      emit({ first_ts: events[start].ts, last_ts: events[end - 1].ts, events: end - start });
      start = end;
    }
  },
});
