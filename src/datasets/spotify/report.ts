import { readTableRows } from '../../pipeline/tables/read-rows.ts';
import type { Bar, Charts } from '../../report/chart-data.ts';
import { formatQuantity } from '../../support/format.ts';
import type { TableRow } from '../../tables/definition.ts';
import { readSummary } from './summary.ts';
import { artistsTable, genresTable, topTracksTable, trendTable } from './tables.ts';

const TOP_ARTISTS = 10;

/** The report's charts and lists of the Spotify tables. Where no track has a popularity, the charts count tracks. */
export async function createSpotifyView(directory: string) {
  const genres = [...readTableRows(directory, genresTable)];
  const artists = [...readTableRows(directory, artistsTable)];
  const top = [...readTableRows(directory, topTracksTable)];
  const trend = [...readTableRows(directory, trendTable)];
  const rated = genres.some((row) => row.popularity_avg !== '');
  const measure = rated ? 'popularity_avg' : 'tracks';

  const createRankedBars = (rows: TableRow[], name: string): Bar[] =>
    rows
      .map((row) => {
        const tracks = formatQuantity(Number(row.tracks), 'track');
        const label = rated ? `${row.popularity_avg || 'no popularity'} · ${tracks}` : tracks;
        return { name: String(row[name]), value: Number(row[measure]), label };
      })
      .sort((a, b) => b.value - a.value);

  const days = [...new Set(trend.map((row) => row.snapshot_day))];
  const series = [...Map.groupBy(trend, (row) => row.genre)].map(([name, rows]) => {
    const byDay = new Map(rows.map((row) => [row.snapshot_day, row[measure]]));
    return { name, values: days.map((day) => (byDay.get(day) ? Number(byDay.get(day)) : null)) };
  });
  const charts: Charts = {
    genres: { kind: 'bars', color: 'green', bars: createRankedBars(genres, 'genre') },
    artists: { kind: 'bars', color: 'green', bars: createRankedBars(artists, 'artist_name').slice(0, TOP_ARTISTS) },
    popularity: { kind: 'trend', labels: days, series },
  };

  const newest = new Map(trend.map((row) => [row.genre, row.snapshot_day]));
  const topTracks = [...Map.groupBy(top, (row) => row.genre)].map(([genre, rows]) => ({
    genre,
    day: newest.get(genre),
    tracks: rows.map((row) => ({ ...row, artists: JSON.parse(row.artist_names || '[]').join(', ') })),
  }));
  const entries = Object.entries((await readSummary(directory)).entries).filter(([, count]) => count > 0);
  return { rated, charts, topTracks, entries };
}
