import type { Page } from 'playwright-core';
import { ensureStarted, findCluster, hasService } from '../src/cluster/index.ts';
import { getSecret } from '../src/cluster/secrets.ts';
import type { Suite } from './harness/suite.ts';
import { openSupersetPage, RENDERED_CHART_SELECTOR } from './harness/superset.ts';
import { formatSeconds } from './harness/table.ts';

export default {
  title: 'Rendering every chart of a dashboard, on the published run',
  sizes: [],
  async *run() {
    const cluster = findCluster();
    if (!hasService(cluster, 'superset')) throw new Error('Superset is not set up. Run scripts/setup_cluster.sh.');
    await ensureStarted(cluster, ['superset']);
    await using superset = await openSupersetPage(cluster, getSecret(cluster, 'superset-admin'));
    const { page } = superset;
    for (const slug of ['shop', 'behaviour', 'spotify', 'pipeline-health']) {
      const first = await renderDashboard(page, slug);
      const warm = [
        await renderDashboard(page, slug),
        await renderDashboard(page, slug),
        await renderDashboard(page, slug),
      ];
      if (warm.some(({ text }) => text !== first.text)) throw new Error(`${slug} changed between two renderings.`);
      const [, median] = warm.map(({ seconds }) => seconds).sort((a, b) => a - b);
      yield { Dashboard: slug, First: formatSeconds(first.seconds), Warm: formatSeconds(median) };
    }
  },
} satisfies Suite;

async function renderDashboard(page: Page, slug: string): Promise<{ seconds: number; text: string }> {
  const { result } = await (await page.request.get(`/api/v1/dashboard/${slug}/charts`)).json();
  const start = performance.now();
  await page.goto(`/superset/dashboard/${slug}/`);
  const isRendered = ([selector, charts]: [string, number]) => document.querySelectorAll(selector).length === charts;
  await page.waitForFunction(
    isRendered,
    [`.dashboard-chart:has(${RENDERED_CHART_SELECTOR})`, result.length] as [string, number],
    {
      polling: 100,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  const [error] = await page.locator('.dashboard-chart [role=alert]').allInnerTexts();
  if (error) throw new Error(`A chart of ${slug} failed: ${error}`);
  return { seconds, text: (await page.locator('.dashboard-chart td').allTextContents()).join() };
}
