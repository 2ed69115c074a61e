import type { SyntheticLog } from '../src/events/synthetic/log.ts';
import { compareWithPeers } from './harness/comparison.ts';
import { getSyntheticLog } from './harness/inputs.ts';
import { createLogQuery } from './harness/peers.ts';
import type { Suite } from './harness/suite.ts';
import { formatCount } from './harness/table.ts';

type Shape = [label: string, log: Omit<SyntheticLog, 'rows'>];

const SMALL_ROWS = 100_000;

const SHAPES: Shape[] = [
  ['by user', {}],
  ['by time', { order: 'time' }],
  ['text ids', { ids: 'prefixed' }],
  ['text ids, a fifth from one user', { ids: 'prefixed', crawler: 0.2 }],
];

export default {
  title: 'The whole pipeline on one machine',
  sizes: [20e6, 100e6],
  async *run({ sizes, measure, isSelected }) {
    for (const rows of [SMALL_ROWS, ...sizes]) {
      for (const [label, log] of rows === SMALL_ROWS ? SHAPES.slice(0, 1) : SHAPES) {
        const workload = `${formatCount(rows)} rows, ${label}`;
        if (!isSelected(workload)) continue;
        const query = createLogQuery({ idType: log.ids ? 'varchar' : 'integer' });
        yield compareWithPeers(measure, { workload, input: await getSyntheticLog({ ...log, rows }), query });
      }
    }
  },
} satisfies Suite;
