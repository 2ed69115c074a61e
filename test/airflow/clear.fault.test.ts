import { expect, test } from 'vitest';
import { createDirectory } from '../support/cli.ts';
import { generateShopLog } from '../support/shop.ts';
import { hdfsRoot, queryResourceManager, waitUntil } from '../support/yarn.ts';
import { openAirflow, pollUntil } from './airflow.ts';

const STUCK = `
import { fromEvents, job, toJson } from 'millrace';
export default job('stuck')
  .read(fromEvents())
  .map(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600_000))
  .write(toJson());
`;

test('clearing a task kills its YARN application, and so does failing the run', async () => {
  const airflow = await openAirflow(createDirectory({ 'a.csv': generateShopLog(), 'stuck.ts': STUCK }));
  const running = async (except) => {
    const { apps } = await queryResourceManager('apps?states=RUNNING');
    return apps.app.find(({ id, name }) => name.includes('stuck') && id !== except).id;
  };
  const killed = (id) =>
    waitUntil(async () => expect((await queryResourceManager(`apps/${id}`)).app.finalStatus).toBe('KILLED'));

  const dagRun = await airflow.startScheduledRun({
    input: 'a.csv',
    out: 'out',
    jobs: ['stuck.ts'],
    hadoop: { folder: hdfsRoot },
  });
  const first = await pollUntil(() => running(), 10);
  await airflow.clear(dagRun, 'user-jobs');
  await killed(first);

  const second = await pollUntil(() => running(first), 10);
  await airflow.stopRuns();
  await killed(second);
});
