// Preloaded into the command, which it kills on sending Trino a statement that matches KILL_AT.
const originalFetch = globalThis.fetch;
globalThis.fetch = async (url, init) => {
  const response = await originalFetch(url, init);
  const shouldKill = String(url).endsWith('/v1/statement') && new RegExp(process.env.KILL_AT, 'i').test(init.body);
  if (shouldKill) process.kill(process.pid, 'SIGKILL');
  return response;
};
