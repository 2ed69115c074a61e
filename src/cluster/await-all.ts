/** Like `Promise.all`, but it rejects only after all have settled, so that none continues once the lock is released. */
export async function awaitAll(promises: Iterable<Promise<unknown>>): Promise<void> {
  for (const result of await Promise.allSettled(promises)) {
    if (result.status === 'rejected') throw result.reason;
  }
}
