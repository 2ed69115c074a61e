import { byPopularity, type Track } from '../../../jobs/spotify_flatten/track.ts';
import { compareBytes } from '../../support/compare-bytes.ts';
import { formatRatio } from '../../support/ratio.ts';
import { sumBy } from '../../support/sum.ts';
import { TOP_TRACK_COUNT } from './tables.ts';

/** The count and mean popularity of some tracks. A track without a popularity is excluded from the mean. */
export function summarizePopularity(popularities: readonly (number | null)[]) {
  const known = popularities.filter((popularity) => popularity !== null);
  return { tracks: popularities.length, popularity_avg: formatRatio(sumBy(known, Number), known.length, 2) };
}

/** One snapshot's best tracks: by popularity, then position, then id. */
export function selectTopTracks(tracks: readonly Track[]) {
  return tracks
    .toSorted((a, b) => byPopularity(a, b) || a.position - b.position || compareBytes(a.track_id, b.track_id))
    .slice(0, TOP_TRACK_COUNT)
    .map((track, index) => ({ ...track, rank: index + 1 }));
}

/** One row for each artist of these tracks. A track in two genres counts once, with its higher popularity. */
export function computeArtistPopularity(tracks: readonly Track[]) {
  const credits = tracks
    .toSorted(byPopularity)
    .flatMap((track) =>
      track.artist_ids.flatMap((id, index) => (id ? { id, name: track.artist_names[index], track } : [])),
    );
  return [...Map.groupBy(credits, ({ id }) => id)]
    .sort(([a], [b]) => compareBytes(a, b))
    .map(([id, own]) => {
      const byTrack = Map.groupBy(own, ({ track }) => track.track_id);
      return {
        artist_id: id,
        artist_name: own
          .flatMap(({ name }) => name ?? [])
          .sort(compareBytes)
          .at(0),
        ...summarizePopularity([...byTrack.values()].map(([best]) => best.track.popularity)),
      };
    });
}
