import { chromium, type Page } from 'playwright-core';
import { type Cluster, getHttpAddress } from '../../src/cluster/home.ts';
import { findOnPath } from '../../src/cluster/software/machine.ts';

/** Matches the content of a rendered chart: a graphic, the text "No data", or an error. */
export const RENDERED_CHART_SELECTOR = 'canvas, table, .header-line, .ant-empty, [role=alert]';

/** Opens a Chromium page that is logged in to Superset. The viewport is tall, because only visible charts are rendered. */
export async function openSupersetPage(cluster: Cluster, password: string): Promise<{ page: Page } & AsyncDisposable> {
  const [executablePath] = findOnPath('chromium');
  if (!executablePath) throw new Error('chromium is not on PATH.');
  await using stack = new AsyncDisposableStack();
  const browser = stack.use(await chromium.launch({ executablePath, args: ['--disable-background-networking'] }));
  const viewport = { width: 1440, height: 2800 };
  const page = await browser.newPage({ baseURL: getHttpAddress(cluster, 'superset'), viewport });
  page.setDefaultTimeout(300_000);
  await signIn(page, password);
  return Object.assign(stack.move(), { page });
}

/** Signs in as `admin`. */
export async function signIn(page: Page, password: string): Promise<void> {
  await page.goto('/login/?next=/health');
  await page.locator('#username').fill('admin');
  await page.locator('#password').fill(password);
  await page.keyboard.press('Enter');
  await page.waitForURL((url) => !url.pathname.startsWith('/login'));
}
