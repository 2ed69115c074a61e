import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openSupersetPage, RENDERED_CHART_SELECTOR } from '../../bench/harness/superset.ts';
import { readCsvRecords } from '../../src/formats/csv/file.ts';
import { sumBy } from '../../src/support/sum.ts';
import { cluster, runMillraceOnCluster } from './cluster.ts';
import { readRunRecord } from './shop.ts';

const CHART = '[data-test="chart-grid-component"]';

/** Points the dashboards at an output directory, which need have no run yet, and logs in to Superset in Chromium. */
export async function openSuperset(outputDirectory) {
  const result = await runMillraceOnCluster(['dashboards', '--out', outputDirectory]);
  expect(result.exitCode, result.stderr).toBe(0);
  const { stdout: password } = await runMillraceOnCluster(['password', 'superset']);
  const superset = await openSupersetPage(cluster, password);
  return Object.assign(superset, { password, read: (slug, query) => readDashboard(superset.page, slug, query) });
}

/** Sends a request to Superset's API as the page's user, and returns the body of its successful response. */
export async function callSupersetApi({ request }, method, path, data?) {
  const { result: token } = await (await request.get('/api/v1/security/csrf_token/')).json();
  const response = await request.fetch(`/api/v1/${path}`, { method, data, headers: { 'X-CSRFToken': token } });
  expect(response.ok(), await response.text()).toBe(true);
  return response.json();
}

/** Opens a dashboard and expects every chart drawn without error. By title: each one's `rows` and `text`. */
async function readDashboard(page, slug, query = '') {
  const { result: charts } = await callSupersetApi(page, 'GET', `dashboard/${slug}/charts`);
  expect(charts.length).toBeGreaterThan(0);
  const [chartEntries] = await Promise.all([
    Promise.all(charts.map(async ({ id, slice_name }) => [slice_name, await readChart(page, id)])),
    page.goto(`/superset/dashboard/${slug}/${query}`),
  ]);
  return Object.fromEntries(chartEntries);
}

/** Waits for a chart's next response, and until it is rendered. */
async function readChart(page, id) {
  const response = await page.waitForResponse((candidate) =>
    decodeURIComponent(candidate.url()).includes(`/chart/data?form_data={"slice_id":${id}}`),
  );
  expect(response.status(), await response.text()).toBe(200);
  const [{ data }] = (await response.json()).result;
  const chart = page.locator(`${CHART}[data-test-chart-id="${id}"] .dashboard-chart`);
  await chart.locator(RENDERED_CHART_SELECTOR).first().waitFor();
  expect(await chart.locator('[role=alert]').allInnerTexts()).toEqual([]);
  return { rows: data, text: await chart.innerText() };
}

/** Expects all three dashboards to show the run that the output directory publishes, with the figures of its tables. */
export async function expectDashboardsToShow(superset, outputDirectory) {
  const charts = {
    behaviour: await superset.read('behaviour'),
    spotify: await superset.read('spotify'),
    health: await superset.read('pipeline-health'),
  };
  await expectBehaviorCharts(charts.behaviour, outputDirectory);
  await expectSpotifyCharts(charts.spotify, outputDirectory);
  expect(charts.health['Where the pipeline stands'].text).toContain(readRunRecord(outputDirectory, 'latest').id);
  return charts;
}

/** Compares the result of `read('behaviour')` with the published tables. `days` are those that the date filter selects. */
export async function expectBehaviorCharts(charts, outputDirectory, days) {
  if (!expectSource(charts['Source of the behaviour figures'], outputDirectory, 'events')) return;
  const [allDaily, hourly, reach, funnel, categories, retention, segments] = await Promise.all(
    ['daily', 'hourly', 'reach', 'funnel', 'categories', 'retention', 'segments'].map((name) =>
      readTable(outputDirectory, name),
    ),
  );
  const daily = allDaily.filter(({ day }) => days?.includes(day) ?? true);
  const sumColumn = (rows, column) => rows.reduce((sum, row) => sum + Number(row[column]), 0);
  const readHeadline = (title) => Number(charts[title].text.split('\n')[0].replaceAll(',', ''));
  expect(readHeadline('Events')).toBe(sumBy(['pv', 'cart', 'fav', 'buy'], (column) => sumColumn(daily, column)));
  expect(readHeadline('Purchases')).toBe(sumColumn(daily, 'buy'));
  expect(readHeadline('Daily active users')).toBe(Math.round(sumColumn(daily, 'dau') / daily.length));
  expect(readHeadline('Users')).toBe(sumColumn(segments, 'users'));
  expect(readHeadline('Buyers')).toBe(Number(reach.at(-1).users));

  const events = { page_views: 'pv', carts: 'cart', favourites: 'fav', purchases: 'buy' };
  expectRows(charts['Active users and buyers by day'].rows, daily, {
    day: 'day',
    daily_users: 'dau',
    daily_buyers: 'buyers',
  });
  expectRows(charts['Events by day'].rows, daily, { day: 'day', ...events });
  expectRows(
    charts['Events by hour of day'].rows.filter((row) => row.page_views !== null),
    hourly,
    events,
  );
  expectRows(charts['Reach: users who did each, in any order'].rows, reach, { reached: 'users' });
  expectRows(charts['Funnel: users who did each, in this order'].rows, funnel, { at_step: 'users' });
  expectRows(charts['RFM segments'].rows, segments, ['users', 'avg_events', 'avg_buys']);
  expectRows(charts['Top categories by purchases'].rows, categories.slice(0, 100), [
    'category_id',
    'pv',
    'buy',
    'conversion',
  ]);

  const cells = charts['Retention: share of each cohort active again'].rows;
  expect(cells.length > 0).toBe(daily.length > 1);
  for (const { cohort, day_offset, retained } of cells) {
    const users = (offset) =>
      retention.find((row) => cohort.startsWith(row.cohort_day) && +row.day_offset === offset)?.users ?? 0;
    expect(retained).toBeCloseTo(users(day_offset) / users(0), 9);
  }
}

/** Compares the result of `read('spotify')` with the published tables. */
export async function expectSpotifyCharts(charts, outputDirectory) {
  if (!expectSource(charts['Source of the Spotify figures'], outputDirectory, 'spotify')) return;
  const genres = await readTable(outputDirectory, 'popularity_by_genre');
  const genreBars = charts['Popularity or tracks by genre'].rows.flatMap(({ genre, ...series }) =>
    Object.entries(series).map(([metric, value]) => ({ genre, metric, value })),
  );
  expectRows(genreBars.filter(hasValue), genres.map(selectPopularityOrTracks), ['genre', 'metric', 'value']);
  expectRows(charts['Top five tracks of each genre'].rows, await readTable(outputDirectory, 'top_tracks'), [
    'genre',
    'rank',
    'track_name',
    'popularity',
  ]);

  expectRows(charts['Most popular artists'].rows, await readTable(outputDirectory, 'popularity_by_artist'), {
    artist_name: 'artist_name',
    track_count: 'tracks',
    popularity: 'popularity_avg',
  });

  const points = charts['Popularity or tracks by snapshot day'].rows.flatMap(({ snapshot_day, ...series }) =>
    Object.entries(series).map(([name, value]) => {
      const [metric, genre] = name.split(', ');
      return { snapshot_day, genre, metric, value };
    }),
  );
  const trend = (await readTable(outputDirectory, 'popularity_trend')).map(selectPopularityOrTracks);
  expectRows(points.filter(hasValue), trend, ['snapshot_day', 'genre', 'metric', 'value']);
}

function selectPopularityOrTracks(row) {
  return row.popularity_avg
    ? { ...row, metric: 'popularity', value: row.popularity_avg }
    : { ...row, metric: 'Tracks (no popularity)', value: row.tracks };
}

function hasValue({ value }) {
  return value !== null;
}

/** Expects a dashboard to name the run of a dataset and its kind of data, or to say that there is none. */
function expectSource({ text }, outputDirectory, dataset) {
  const origin =
    existsSync(join(outputDirectory, 'latest')) && readRunRecord(outputDirectory, 'latest').dataSets[dataset];
  expect(text).toContain(origin ? origin.run : 'No run has published');
  if (origin) expect(text).toContain(origin.synthetic ? 'Synthetic' : 'Real');
  return Boolean(origin);
}

/** Compares in any order. `columns` lists shared names, or maps a chart's names to its table's. */
function expectRows(chartRows, table, columns) {
  const pairs = Array.isArray(columns) ? columns.map((name) => [name, name]) : Object.entries(columns);
  const normalizeCell = (name, cell) => {
    if (name.endsWith('day')) return +new Date(cell);
    return /^\d+(\.\d+)?$/.test(cell) ? Number(cell) : (cell ?? '');
  };
  const formatRows = (rows, side) =>
    rows.map((row) => pairs.map((pair) => normalizeCell(pair[side], row[pair[side]])).join(' | ')).sort();
  expect(formatRows(chartRows, 0)).toEqual(formatRows(table, 1));
}

function readTable(outputDirectory, name) {
  return Array.fromAsync(readCsvRecords(join(outputDirectory, 'latest', `${name}.csv`)));
}
