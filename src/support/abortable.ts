import { addAbortListener } from 'node:events';

/** Settles as `promise` does, or rejects with the reason of `signal` when it aborts. It does not cancel the promise's work. */
export async function raceWithSignal<Result>(promise: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  if (!signal) return promise;
  const aborted = Promise.withResolvers<never>();
  using _listener = addAbortListener(signal, () => aborted.reject(signal.reason));
  return await Promise.race([promise, aborted.promise]);
}
