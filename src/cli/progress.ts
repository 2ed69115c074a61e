import type { Progress } from '../mapreduce/runner.ts';

/** No progress is shown for work that ends sooner. */
const QUIET_MS = 700;
const TERMINAL_MS = 100;
const LOG_MS = 10_000;
const CLEAR_LINE = '\r\x1b[K';

export interface ProgressDisplay extends Disposable {
  /** Sets the progress of the work named `label`. Several labels may be active. */
  update(label: string, progress?: Progress): void;
  end(label: string): void;
  /** Prints a line that is not redrawn. */
  log(text: string): void;
}

/** Progress on standard error: one line redrawn on a terminal, and a line every ten seconds in a log. */
export function showProgress(stream: NodeJS.WriteStream = process.stderr): ProgressDisplay {
  const active = new Map<string, { since: number; progress?: Progress }>();
  const addresses = new Set<string>();
  let drawn = false;
  const clear = () => {
    if (drawn) stream.write(CLEAR_LINE);
    drawn = false;
  };
  const log = (text: string) => {
    clear();
    stream.write(`${text}\n`);
  };
  const draw = () => {
    const line = [...active]
      .map(([label, { since, progress }]) => ({ label, progress, elapsed: performance.now() - since }))
      .filter(({ elapsed }) => elapsed > QUIET_MS)
      .map(({ label, progress, elapsed }) => `${label}: ${formatProgress(progress)} (${Math.round(elapsed / 1000)} s)`)
      .join(' · ');
    if (!line) return clear();
    if (!stream.isTTY) return log(line);
    stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1));
    drawn = true;
  };
  const timer = setInterval(draw, stream.isTTY ? TERMINAL_MS : LOG_MS).unref();

  return {
    update(label, progress) {
      active.set(label, { since: active.get(label)?.since ?? performance.now(), progress });
      // A tracking URL is logged once, so that it is neither truncated nor redrawn.
      if (progress?.note && isAddress(progress.note) && !addresses.has(progress.note)) {
        addresses.add(progress.note);
        log(`${label}: ${progress.note}`);
      }
    },
    end(label) {
      active.delete(label);
      clear();
    },
    log,
    [Symbol.dispose]() {
      clearInterval(timer);
      clear();
    },
  };
}

function formatProgress(progress?: Progress): string {
  if (!progress) return 'working';
  const note = progress.note && !isAddress(progress.note) ? `, ${progress.note.replace(/\p{Cc}/gu, ' ')}` : '';
  return `${progress.phase} ${Math.floor(progress.done * 100)}%${note}`;
}

function isAddress(note: string): boolean {
  return /https?:\/\//.test(note);
}
