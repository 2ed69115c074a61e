// Preloaded into the command. It sends itself SIGKILL before the rename or removal number KILL_AT.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { isMainThread } from 'node:worker_threads';

let changeCount = 0;
const functions = [
  [fs.promises, 'rename'],
  [fs.promises, 'rm'],
  [fs, 'renameSync'],
];
for (const [module, name] of isMainThread ? functions : []) {
  const original = module[name];
  module[name] = (...args) => {
    if (++changeCount === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
    return original(...args);
  };
}
syncBuiltinESMExports();
