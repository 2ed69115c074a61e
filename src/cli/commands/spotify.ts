import type { CommandModule } from 'yargs';
import type { SpotifyConfig } from '../../spotify/config.ts';
import type { Credentials } from '../../spotify/credentials.ts';
import { InputError, RunError } from '../../support/errors.ts';
import { formatCount } from '../../support/format.ts';
import { escapeControlCharacters } from '../../support/printable.ts';

const fetchCommand: CommandModule<object, { config?: string }> = {
  command: 'fetch',
  describe: "Land today's snapshot of each genre",
  async handler({ config: configFile }) {
    const { fetchSnapshots } = await import('../../spotify/fetch.ts');
    const { config, credentials } = await loadApp(configFile);
    const failed: string[] = [];
    for await (const outcome of fetchSnapshots(credentials, config)) {
      if ('problem' in outcome) failed.push(outcome.genre);
      const message =
        'problem' in outcome ? outcome.problem : `${formatCount(outcome.entries)} entries in ${outcome.file}`;
      console.error(escapeControlCharacters(`${outcome.genre}: ${message}`));
    }
    if (failed.length > 0) throw new RunError(`No new snapshot of ${failed.join(', ')}.`);
  },
};

const loginCommand: CommandModule<object, { config?: string }> = {
  command: 'login',
  describe: 'Authorize the app to read your playlists',
  async handler({ config: configFile }) {
    const { logIn } = await import('../../spotify/login.ts');
    const { getRefreshTokenPath } = await import('../../spotify/refresh-token.ts');
    const { config, credentials } = await loadApp(configFile);
    await logIn(credentials, config, (url) => {
      console.error(`The app's settings must list the redirect URI ${url.searchParams.get('redirect_uri')}`);
      console.error(`Open this address in a browser on this machine:\n${url}`);
    });
    console.error(`Logged in. The refresh token is in ${getRefreshTokenPath(credentials.directory)}.`);
  },
};

export default {
  command: 'spotify',
  describe: "Log in to Spotify's Web API, or fetch snapshots from it",
  builder: (yargs) => yargs.command([fetchCommand, loginCommand]).demandCommand(1, 'Name what to do: fetch or login.'),
  handler() {},
} satisfies CommandModule;

async function loadApp(configFile?: string): Promise<{ config: SpotifyConfig; credentials: Credentials }> {
  const { loadConfig } = await import('../config.ts');
  const { findCredentials } = await import('../../spotify/credentials.ts');
  const { spotify: config } = await loadConfig(configFile);
  const credentials = findCredentials();
  if (!credentials) throw new InputError('Put SPOTIFY_CLIENT_ID and SPOTIFY_SECRET in .env or in the environment.');
  return { config, credentials };
}
