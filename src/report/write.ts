import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Eta } from 'eta';
import type { Dataset } from '../pipeline/dataset.ts';
import { describeChecks, getCheckOutcome, listFailedChecks } from '../pipeline/gate/status.ts';
import { listVerifiers } from '../pipeline/graph.ts';
import { describeRemoteTables, REPORT_FILE, type RunRecord } from '../pipeline/runs/record.ts';
import { writeFileAtomically } from '../storage/atomic-file.ts';
import { formatDuration } from '../support/duration.ts';
import { formatCount, formatQuantity, formatShare } from '../support/format.ts';
import { getPackagePath } from '../support/package-root.ts';
import { createAgreementView, createStagesView } from './run-views.ts';

const STYLE_FILES = ['style', 'tables', 'figures'];

/** Writes the report of the run in `directory`: one HTML page that needs no network. */
export async function writeReport(datasets: readonly Dataset[], directory: string, record: RunRecord): Promise<void> {
  const sections = await loadSections(datasets, directory, record);
  const charts = Object.assign({}, ...sections.map(({ view }) => ('charts' in view ? view.charts : {})));
  const page = new Eta({ views: getPackagePath('templates/report'), cache: true }).render('page', {
    record,
    sections,
    stages: createStagesView(record),
    agreement: createAgreementView(record, listVerifiers(datasets)),
    remoteTableNotes: describeRemoteTables(record),
    failedChecks: listFailedChecks(record.checks),
    checkSummary: describeChecks(record.checks),
    // The escape prevents text in the data from closing the script element.
    chartData: JSON.stringify(charts).replaceAll('<', '\\u003c'),
    script: Object.values(charts).some(Boolean) ? readFileSync(getPackagePath('dist/report/charts.js'), 'utf8') : '',
    style: STYLE_FILES.map((name) => readFileSync(getPackagePath(`templates/report/${name}.css`), 'utf8')).join(''),
    formatCount,
    formatShare,
    formatQuantity,
    getCheckOutcome,
    formatDuration,
  });
  await writeFileAtomically(join(directory, REPORT_FILE), page);
}

async function loadSections(datasets: readonly Dataset[], directory: string, record: RunRecord) {
  const sections = [];
  for (const { name, reportSections } of datasets) {
    const origin = record.dataSets[name];
    for (const section of origin ? reportSections : []) {
      const view = await section.load(directory, record).catch((error) => {
        // The tables of a run that did not pass may be malformed, and that run still needs its report.
        if (record.verdict === 'passed') throw error;
      });
      if (view) sections.push({ ...section, origin, view });
    }
  }
  return sections.toSorted((a, b) => Number(!a.title) - Number(!b.title));
}
