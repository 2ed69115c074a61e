import * as v from 'valibot';

const createIntegerSchema = (min: number, max: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const createPatternSchema = (pattern: RegExp, expected: string) =>
  v.pipe(v.string(), v.regex(pattern, `expected ${expected}`));

const genreSchema = createPatternSchema(/^[\p{L}\p{N}][\p{L}\p{N} &'+_-]{0,63}$/u, 'a genre such as j-pop');
const marketSchema = createPatternSchema(/^[A-Z]{2}$/, 'a country code such as JP');
const playlistSchema = createPatternSchema(
  /^[A-Za-z0-9]{22}$/,
  "a playlist's id, which is the 22 letters and digits in its link",
);

/** Credentials are sent to these URLs, so plain HTTP is allowed only on loopback. */
const endpointSchema = v.pipe(
  v.string(),
  v.check((text) => {
    const url = URL.parse(text);
    return (
      url?.protocol === 'https:' ||
      (url?.protocol === 'http:' && /^(127\.0\.0\.1|localhost|\[::1\])$/.test(url.hostname))
    );
  }, 'expected an https:// address'),
);

/** The `spotify` section of the config. */
export const spotifyConfig = v.strictObject({
  genres: v.optional(v.array(genreSchema), ['j-rock', 'j-pop', 'k-pop']),
  markets: v.optional(v.pipe(v.array(marketSchema), v.nonEmpty()), ['JP']),
  /** A genre that is named here comes from its playlists rather than from a search. */
  playlists: v.optional(v.record(genreSchema, v.pipe(v.array(playlistSchema), v.nonEmpty())), {}),
  /** The maximum number of entries from one search. The API's limit is 1000. */
  tracks: v.optional(createIntegerSchema(1, 1000), 200),
  minPopularity: v.optional(createIntegerSchema(0, 100), 0),
  staleAfterDays: v.optional(createIntegerSchema(0, 36_500), 2),
  /** A directory or an `s3://` prefix. The default is in the working directory, so removing the cluster keeps it. */
  landing: v.optional(v.pipe(v.string(), v.nonEmpty()), 'landing/spotify'),
  apiUrl: v.optional(endpointSchema, 'https://api.spotify.com/v1'),
  tokenUrl: v.optional(endpointSchema, 'https://accounts.spotify.com/api/token'),
  authorizeUrl: v.optional(endpointSchema, 'https://accounts.spotify.com/authorize'),
  /** The loopback port of the login's redirect URI. 0 takes a free one. */
  redirectPort: v.optional(createIntegerSchema(0, 65_535), 8765),
  timeoutSeconds: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(3600)), 30),
  retries: v.optional(createIntegerSchema(0, 10), 5),
});

export type SpotifyConfig = v.InferOutput<typeof spotifyConfig>;
