unit_tests:
  - name: entries_of_every_shape
    description: Skipped entries keep their position, and a track's own `track` flag is not a wrapper.
    model: entries
    given:
      - input: ref('responses')
        rows:
          - response: '{"tracks": {"offset": 10, "items": [null, {"id": "a", "track": true, "popularity": 7.0}]}}'
          - response: '{"offset": 20, "items": [{"item": {"id": "b"}}, {"track": {"type": "episode"}}, {"is_local": true}]}'
          - response: '{"tracks": [{"id": "c", "album": {"album_type": "SINGLE", "images": []}}]}'
          - response: '{"type": "track", "id": "d"}'
    expect:
      format: csv
      rows: |
        position,kind,track_id,popularity,album_type
        11,null_entry,,,
        12,track,a,7,
        21,track,b,,
        22,episode,,,
        23,local_file,,,
        1,track,c,,single
        1,track,d,,

  - name: tracks_are_unique_and_popular_enough
    description: A repeat keeps its lowest position, and the minimum does not apply to a track with no popularity.
    model: tracks
    overrides:
      vars: { min_popularity: 50 }
    given:
      - input: ref('entries')
        rows:
          - { snapshot_day: 2025-03-01, genre: g, kind: track, position: 1, track_id: a, popularity: 50 }
          - { snapshot_day: 2025-03-02, genre: g, kind: track, position: 9, track_id: a, popularity: 90 }
          - { snapshot_day: 2025-03-02, genre: g, kind: track, position: 2, track_id: a, popularity: 60 }
          - { snapshot_day: 2025-03-02, genre: g, kind: track, position: 3, track_id: b, popularity: 49 }
          - { snapshot_day: 2025-03-02, genre: g, kind: track, position: 4, track_id: c }
          - { snapshot_day: 2025-03-03, genre: g, kind: episode, position: 1, track_id: e }
    expect:
      rows:
        - { track_id: a, position: 1, is_newest: false }
        - { track_id: a, position: 2, is_newest: true }
        - { track_id: c, position: 4, is_newest: true }
