import prettyMs from 'pretty-ms';

/** A duration such as `1m 5.2s`. */
export function formatDuration(seconds: number): string {
  return prettyMs(seconds * 1000);
}
