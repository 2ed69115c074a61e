import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../src/cli/config.ts';
import { createDirectory } from '../support/cli.ts';

test.each(['\n', '\r\n', '\r'])('the settings after a comment are read where lines end with %j', async (lineEnd) => {
  const directory = createDirectory({ 'shop.yaml': ['# Synthetic', 'timezone: Europe/Berlin', ''].join(lineEnd) });
  expect((await loadConfig(join(directory, 'shop.yaml'))).timezone).toBe('Europe/Berlin');
});
