import prettyBytes from 'pretty-bytes';
import type { Measurement } from './measure.ts';
import type { Row } from './suite.ts';

/** Creates the row that compares Millrace's measurement with a baseline's. */
export function createComparisonRow(workload: string, millrace: Measurement, baseline: Measurement): Row {
  return {
    Workload: workload,
    Millrace: formatSeconds(millrace.seconds),
    Memory: formatBytes(millrace.peakMemoryBytes),
    Baseline: baseline.name,
    'Baseline time': formatSeconds(baseline.seconds),
    'Baseline memory': formatBytes(baseline.peakMemoryBytes),
    'Speed-up': `${(baseline.seconds / millrace.seconds).toFixed(1)}x`,
  };
}

/** Creates the row that compares Millrace with several peers. The speed-up is against the fastest. */
export function createPeersRow(workload: string, millrace: Measurement, peers: Measurement[]): Row {
  const cells = [millrace, ...peers].map(({ name, seconds, peakMemoryBytes }) => [
    name,
    `${formatSeconds(seconds)}, ${formatBytes(peakMemoryBytes)}`,
  ]);
  const speedUp = Math.min(...peers.map(({ seconds }) => seconds)) / millrace.seconds;
  return { Workload: workload, ...Object.fromEntries(cells), 'Speed-up': `${speedUp.toFixed(1)}x` };
}

/** Formats a value such as `20M` or `100K`. */
export function formatCount(count: number): string {
  return count.toLocaleString('en', { notation: 'compact', maximumFractionDigits: 2 });
}

/** Formats a duration with three significant digits. */
export function formatSeconds(seconds: number): string {
  return `${seconds.toLocaleString('en', { maximumSignificantDigits: 3 })} s`;
}

/** Formats a value such as `1.2 GiB`. */
export function formatBytes(bytes: number): string {
  return prettyBytes(bytes, { binary: true });
}

/** Formats rows as a Markdown table, with the columns in order of first use. */
export function formatMarkdownTable(rows: Row[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => row[column] ?? ''))];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
