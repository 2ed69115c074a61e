// Preloaded into the command. From the report on, it counts each change to the disk, and injects a fault at change FAULT_AT.
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

let changes = 0;
for (const name of ['writeFile', 'rename', 'link', 'symlink', 'rm']) {
  const original = fs[name];
  fs[name] = async (path, ...rest) => {
    if (changes > 0 || String(rest[0]).includes('<!doctype html>')) changes++;
    if (changes === Number(process.env.FAULT_AT)) {
      if (process.env.FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error(`ENOSPC: no space left on device, ${name}`), { code: 'ENOSPC' });
    }
    return original(path, ...rest);
  };
}
syncBuiltinESMExports();
