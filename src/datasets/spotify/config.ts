import * as v from 'valibot';
import type { Config, ParsedEntries } from '../../pipeline/config.ts';
import { spotifyConfig } from '../../spotify/config.ts';

/** The Spotify dataset's entries in `millrace.yaml`. */
export const spotifyConfigEntries = { spotify: v.optional(spotifyConfig, {}) };

export type SpotifyDatasetConfig = Config & ParsedEntries<typeof spotifyConfigEntries>;
