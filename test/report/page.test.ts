import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { createSnapshotFiles, generateShopLog } from '../support/shop.ts';
import { createStoreFiles } from '../support/store.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)>';

const { stdout: executablePath } = await execa('which', ['chromium']);
const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
afterAll(() => browser.close());

// One page serves all tests, since a new one starts several processes. `errors` also collects dialogs and requests.
const page = await browser.newPage({ offline: true });
page.setDefaultTimeout(0);
const errors = [];
for (const event of ['pageerror', 'console', 'dialog'])
  page.on(event, (what) => errors.push(what.text?.() ?? String(what)));
page.on('request', (request) => request.isNavigationRequest() || errors.push(request.url()));

/** Runs the pipeline and opens its report offline. */
async function openReport(files, ...args) {
  const { stderr } = await runMillrace(['run', ...args, '--out', 'out'], { cwd: createDirectory(files) });
  expect(stderr).toContain('Report: ');
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(stderr.match(/Report: (.*)/)[1]).href);
  const drawn = await page
    .locator('[data-chart]:has(svg path)')
    .evaluateAll((charts) => charts.map((chart) => chart.dataset.chart));
  const readText = async (selector) =>
    (await page.locator(selector).allInnerTexts()).join(' ').replaceAll(/\s+/g, ' ').trim();
  return { drawn, readText };
}

/** Expects that at 390 px neither the page nor any of its cards is wider than its box. */
async function expectToFitPhone() {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.locator('summary').click();
  const listOverflows = () =>
    [document.documentElement, ...document.querySelectorAll('figure, .figures > div, .grid td')]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.textContent.slice(0, 40));
  expect(await page.evaluate(listOverflows)).toEqual([]);
}

test("a shop's report compares whole periods, and shows text from the data as text", async () => {
  const snapshots = createSnapshotFiles([{ name: HOSTILE, popularity: 70 }]);
  const files = { ...createStoreFiles({ label: HOSTILE, file: '<b>.csv' }), ...snapshots };
  const { drawn, readText } = await openReport(files, '<b>.csv', '--spotify', 'snapshots');
  expect(drawn).toEqual([
    'sales',
    'orders',
    'conversion',
    'users',
    'daily',
    'hourly',
    'genres',
    'artists',
    'popularity',
  ]);

  expect(await readText('#overview .panel:visible')).toBe(
    '22 – 28 Jan 2024 compared with 15 – 21 Jan 2024 Revenue 1,680.00 ▲ 33.3% was 1,260.00 Orders 42 No change was 42 ' +
      'Session conversion 25.00% No change was 25.00% Active users 24 No change was 24 ' +
      'Average order 40.00 ▲ 33.3% was 30.00 New users 0 was 0',
  );
  expect(await readText('#unfinished')).toContain(
    'Mon 29 Jan 2024 looks unfinished, with 150.00 in revenue from 3 orders',
  );
  await page.getByText('All days', { exact: true }).click();
  expect(await readText('#overview .panel:visible')).toContain('Revenue 4,350.00 Orders 171');

  expect(await readText('#funnels')).toContain(
    'view 24 · 100.0% cart 12 · 50.0% 50.0% drop-off (12) after 1m purchase 6 · 25.0% 50.0% drop-off (6) after 3m',
  );
  expect(await readText('#cohorts .green tbody')).toBe('1 Jan 24 17.50 52.50 105.00 175.00');
  expect(await readText('#top-products tbody')).toBe(`${HOSTILE} 4,350.00 171 171 100.0%`);
  expect(await readText('#segments')).toContain('Visitors Have not bought 18 75.0% 0.00');
  for (const selector of ['#funnels', '#top-categories', '#breakdown-0', '#spotify']) {
    expect(await readText(selector)).toContain(HOSTILE);
  }
  expect(await readText('#accounting')).toContain('<b>.csv');
  await expectToFitPhone();
  expect(await readText('#checks')).toContain('funnel_narrows hard passed');
  expect([await page.locator('img').count(), errors]).toEqual([0, []]);
});

test('three years without money are also drawn by week, with no sections on revenue, and fit a phone', async () => {
  const log = Array.from({ length: 110 }, (_, index) =>
    generateShopLog({ firstDay: 10 * index - 1100, days: 10 }).replace(/^(?=.)/gm, `${index}-`),
  ).join('');
  const { drawn, readText } = await openReport({ 'years.csv': log }, 'years.csv');
  expect([drawn, errors]).toEqual([
    ['sales', 'conversion', 'users', 'salesHistory', 'usersHistory', 'daily', 'hourly'],
    [],
  ]);
  const labels = await page.locator('[data-chart=salesHistory] text').allTextContents();
  expect(labels).toEqual(expect.arrayContaining(['Mar 2021', 'Feb 2024']));
  expect(await readText('main > section:not(#checks)')).not.toMatch(/revenue|Top products/i);
  await page.getByText('By month', { exact: true }).click();
  expect(await readText('#cohorts .panel:visible tbody th')).toMatch(/^Mar 2023 .* Jan 2024$/);
  await expectToFitPhone();
});

test('a failed run of one day gives its reasons, and has no trends or cohorts', async () => {
  const log = `${generateShopLog({ days: 1, users: 40 }).replaceAll('cart', '<i>basket')}1,2,3,pv,never\n1,2\n`;
  const files = { 'day.csv': log, ...createSnapshotFiles([{ name: 'Weir' }]) };
  const { drawn, readText } = await openReport(files, 'day.csv', '--spotify', 'snapshots');
  expect(await readText('#verdict')).toBe('Gate failed: not published');
  expect(await readText('.notice.failed')).toMatch(/failed\. Expected .*; found .*"<i>basket"/);
  expect(await readText('#unknown-names tbody')).toBe('<i>basket 20');
  expect(await readText('.reason')).toBe(
    'wrong number of fields 1 event name not listed under behaviors 20 unreadable time 1',
  );
  expect(await readText('#spotify')).toContain('No track has a popularity');
  expect([drawn, await page.locator('#cohorts').count()]).toEqual([['hourly', 'genres', 'artists', 'popularity'], 0]);
  await expectToFitPhone();
  expect(errors).toEqual([]);
});
