import type { JsonObject } from 'millrace';
import { InputError } from 'millrace';
import type { Skipped, Snapshot, Track } from './track.ts';

const CONTROL = /\p{Cc}/u;

/** Each entry of a Web API response, as a track or as the reason why it is none. */
export function flatten(response: JsonObject, snapshot: Snapshot): (Track | Skipped)[] {
  const { entries, offset } = readPage(response);
  return entries.map((entry, index) => readEntry(readObject(entry, 'an entry'), offset + index + 1, snapshot));
}

/** A search or a whole playlist holds a page, other responses are a page or hold a list, and one is a bare track. */
function readPage(response: JsonObject): { entries: unknown[]; offset: number } {
  const holder = response.items ?? response.tracks;
  const page = isObject(holder) ? holder : response;
  const entries = page.items ?? page.tracks;
  if (Array.isArray(entries)) return { entries, offset: readInteger(page.offset, 'offset') ?? 0 };
  if (response.type === 'track' || response.type === 'episode') return { entries: [response], offset: 0 };
  if (response.error)
    throw new InputError(`an error from Spotify, not tracks: ${JSON.stringify(response.error).slice(0, 200)}`);
  throw new InputError('not a Spotify response that lists tracks');
}

function readEntry(entry: JsonObject, position: number, { snapshot_day, genre }: Snapshot): Track | Skipped {
  // A playlist wraps its tracks, which have a flag named `track` of their own.
  const track = isObject(entry.item) ? entry.item : isObject(entry.track) ? entry.track : entry;
  if (entry.is_local === true || track.is_local === true) return 'local_file';
  if ((track.type ?? 'track') !== 'track') return 'episode';
  const id = readText(track.id, 'id');
  if (!id) return 'null_entry';
  if (CONTROL.test(id)) throw createTypeError('id', 'printable text', id);
  const album = readObject(track.album, 'album');
  const artists = readList(track.artists, 'artists').map((artist) => readObject(artist, 'an artist'));
  const explicit = track.explicit ?? null;
  if (explicit !== null && typeof explicit !== 'boolean') throw createTypeError('explicit', 'true or false', explicit);
  return {
    snapshot_day,
    genre,
    position,
    track_id: id,
    track_name: readText(track.name, 'name'),
    artist_ids: artists.map((artist) => readText(artist.id, "an artist's id")),
    artist_names: artists.map((artist) => readText(artist.name, "an artist's name")),
    album_name: readText(album.name, "the album's name"),
    album_type: readText(album.album_type, 'album_type')?.toLowerCase() ?? null,
    release_date: readText(album.release_date, 'release_date'),
    popularity: readInteger(track.popularity, 'popularity'),
    duration_ms: readInteger(track.duration_ms, 'duration_ms'),
    explicit,
    url: readText(readObject(track.external_urls, 'external_urls').spotify, 'the link'),
    image_url: readText(readObject(readList(album.images, 'images')[0], 'an image').url, "an image's url"),
  };
}

// Any field may be absent or null. One of another type is refused, since a guess would be a silent misreading.

function readText(value: unknown, name: string): string | null {
  if (value == null) return null;
  if (typeof value !== 'string') throw createTypeError(name, 'text', value);
  // JSON can escape half of a surrogate pair, which UTF-8 cannot hold. Trino reads it as a question mark too.
  return value.isWellFormed() ? value : value.replace(/\p{Surrogate}/gu, '?');
}

function readInteger(value: unknown, name: string): number | null {
  if (value == null || Number.isSafeInteger(value)) return (value as number | undefined) ?? null;
  throw createTypeError(name, 'an integer', value);
}

function readList(value: unknown, name: string): unknown[] {
  if (value == null || Array.isArray(value)) return value ?? [];
  throw createTypeError(name, 'a list', value);
}

function readObject(value: unknown, name: string): JsonObject {
  if (value == null || isObject(value)) return value ?? {};
  throw createTypeError(name, 'an object', value);
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function createTypeError(name: string, expected: string, value: unknown): InputError {
  return new InputError(`${name} should be ${expected}, but is ${JSON.stringify(value).slice(0, 80)}`);
}
