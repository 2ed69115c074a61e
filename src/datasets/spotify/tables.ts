import type { Cell } from '../../formats/csv/format.ts';
import type { Columns, TableDefinition } from '../../tables/definition.ts';

/** How many tracks `top_tracks` has for each genre. */
export const TOP_TRACK_COUNT = 5;

const POPULARITY = { tracks: 'count', popularity_avg: 'decimal2' } as const;

/** The silver table. */
export const tracksTable = defineTable({
  name: 'tracks',
  columns: {
    snapshot_day: 'day',
    genre: 'text',
    position: 'count',
    track_id: 'text',
    track_name: 'text',
    artist_ids: 'text',
    artist_names: 'text',
    album_name: 'text',
    album_type: 'text',
    release_date: 'text',
    popularity: 'count',
    duration_ms: 'count',
    explicit: 'boolean',
    url: 'text',
    image_url: 'text',
  },
  key: ['snapshot_day', 'genre', 'track_id'],
  checks: {
    spotify_popularity_in_range: {
      findViolation: ({ popularity }) =>
        popularity < 0 || popularity > 100 ? `popularity ${popularity} is outside 0 to 100` : undefined,
    },
  },
});

export const genresTable = defineTable({
  name: 'popularity_by_genre',
  columns: { genre: 'text', ...POPULARITY },
  key: ['genre'],
});

export const artistsTable = defineTable({
  name: 'popularity_by_artist',
  columns: { artist_id: 'text', artist_name: 'text', ...POPULARITY },
  key: ['artist_id'],
});

export const topTracksTable = defineTable({
  name: 'top_tracks',
  columns: {
    genre: 'text',
    rank: 'count',
    track_id: 'text',
    track_name: 'text',
    artist_names: 'text',
    album_name: 'text',
    image_url: 'text',
    popularity: 'count',
  },
  key: ['genre', 'rank'],
});

export const trendTable = defineTable({
  name: 'popularity_trend',
  columns: { snapshot_day: 'day', genre: 'text', ...POPULARITY },
  key: ['snapshot_day', 'genre'],
});

/** The definition of each table that is computed from Spotify snapshots. */
export const SPOTIFY_TABLES: readonly TableDefinition[] = [
  tracksTable,
  genresTable,
  artistsTable,
  topTracksTable,
  trendTable,
];

/** Converts a value to a table's cell. A list becomes a JSON array. */
export function toCell(value: unknown): Cell {
  return Array.isArray(value) ? JSON.stringify(value) : (value as Cell);
}

/** dbt computes every Spotify table again. */
function defineTable<const C extends Columns>(table: TableDefinition<C>): TableDefinition<C> {
  return { ...table, verifiers: ['dbt'] };
}
