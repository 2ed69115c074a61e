import { afterEach, expect, test, vi } from 'vitest';
import { showProgress } from '../../src/cli/progress.ts';

afterEach(() => vi.useRealTimers());

function watch(isTTY) {
  vi.useFakeTimers();
  const written = [];
  return { written, display: showProgress({ isTTY, columns: 60, write: (text) => written.push(text) }) };
}

test('a terminal shows nothing of short work, one line for long work, and clears it for a message', () => {
  const { written, display } = watch(true);
  display.update('jobs', { phase: 'map', done: 0.429 });
  display.update('hive');
  vi.advanceTimersByTime(500);
  expect(written).toEqual([]);
  vi.advanceTimersByTime(1500);
  display.log('done');
  expect(written.slice(-3)).toEqual(['\r\x1b[Kjobs: map 42% (2 s) · hive: working (2 s)', '\r\x1b[K', 'done\n']);
});

test('a log gets a tracking address once, and a plain line every ten seconds', () => {
  const { written, display } = watch(false);
  for (const done of [0, 0.5]) display.update('jobs', { phase: 'map', done, note: 'http://127.0.0.1:8088/app' });
  vi.advanceTimersByTime(19_000);
  display.end('jobs');
  vi.advanceTimersByTime(19_000);
  expect(written).toEqual(['jobs: http://127.0.0.1:8088/app\n', 'jobs: map 50% (10 s)\n']);
});
