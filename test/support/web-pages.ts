import { expect } from 'vitest';
import { getHttpAddress } from '../../src/cluster/home.ts';
import { getSecret } from '../../src/cluster/secrets.ts';
import { cluster } from './cluster.ts';

/** Follows the History link of the newest Spark application in YARN's web page, and expects that application's jobs. */
export async function expectSparkHistoryLink(page) {
  const yarn = getHttpAddress(cluster, 'resourcemanager');
  const { apps } = await (await fetch(`${yarn}/ws/v1/cluster/apps?applicationTypes=SPARK&states=FINISHED`)).json();
  const { id } = apps.app.toSorted((a, b) => a.startedTime - b.startedTime).at(-1);
  await page.goto(`${yarn}/cluster/app/${id}`);
  await page.getByRole('link', { name: 'History', exact: true }).click({ noWaitAfter: true });
  await page.waitForURL((url) => !url.pathname.startsWith('/cluster/'));
  expect(page.url()).toContain(`${getHttpAddress(cluster, 'spark')}/history/${id}/`);
  expect(await page.locator('body').innerText()).toContain('Spark Jobs');
}

/** Types each path and Enter into Airflow's Trigger form, submits it, and returns the parameters of the new run. */
export async function submitTriggerForm(page, paths) {
  await page.goto(`${getHttpAddress(cluster, 'airflow')}/dags/nightly`);
  await page.locator('input[name=username]').fill('admin');
  await page.locator('input[name=password]').fill(getSecret(cluster, 'airflow-admin'));
  await page.keyboard.press('Enter');
  await page.getByTestId('trigger-dag-button').click();
  const input = page.locator('#element_input');
  for (const path of paths) {
    await input.pressSequentially(path);
    await input.press('Enter');
  }
  const [response] = await Promise.all([
    page.waitForResponse(
      (candidate) => candidate.request().method() === 'POST' && candidate.url().endsWith('/dagRuns'),
    ),
    page.getByTestId('trigger-dag-submit').click(),
  ]);
  expect(response.status(), await response.text()).toBe(200);
  return (await response.json()).conf;
}
