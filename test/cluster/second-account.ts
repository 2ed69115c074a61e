import { execa } from 'execa';

/** It needs no entry in /etc/passwd, and differs from `nobody`, who owns a cluster in the installation tests. */
const SECOND_ACCOUNT = { uid: 54_321, gid: 54_321 };

/** Runs a program as an account that is not the cluster's owner, which only root can. It resolves whatever the exit status. */
export function runAsSecondAccount(file, args, options = {}) {
  return execa(file, args.map(String), { ...SECOND_ACCOUNT, cwd: '/', reject: false, ...options });
}

/** Those of the loopback `ports` that close the second account's connection before it has sent anything. */
export async function listRefusingPorts(ports) {
  // `read` exits with 1 at the end of the stream, and above 128 after its timeout.
  const script = 'exec 3<>/dev/tcp/127.0.0.1/$0 || exit 9; read -r -t 5 -N 1 <&3';
  const results = await Promise.all(ports.map((port) => runAsSecondAccount('bash', ['-c', script, port])));
  return ports.filter((_, index) => results[index].exitCode === 1);
}
