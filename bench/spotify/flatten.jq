# The job's flattening, for search responses. It keeps duplicate tracks, so it needs no sort.
.tracks
| .offset as $offset
| .items
| to_entries[]
| .key as $index
| .value
| select(.id != null and .type == "track" and (.is_local | not))
| {
    snapshot_day: null,
    genre: null,
    position: ($offset + $index + 1),
    track_id: .id,
    track_name: .name,
    artist_ids: [.artists[].id],
    artist_names: [.artists[].name],
    album_name: .album.name,
    album_type: (.album.album_type | ascii_downcase),
    release_date: .album.release_date,
    popularity,
    duration_ms,
    explicit,
    url: .external_urls.spotify,
    image_url: .album.images[0].url
  }
