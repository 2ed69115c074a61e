// Small synthetic responses, in each shape that the Web API has.

export const AWKWARD = '=灯台\t"새벽", \\\r\n\u2028\x85😀 ';

/** A track with the usual fields. `artists` are ids, or [id, name]. */
export function track(id, popularity, artists = ['x'], more = {}) {
  return {
    album: {
      album_type: 'SINGLE',
      artists: [{ id: 'various', name: 'Various' }],
      images: [{ url: `large-${id}` }, { url: 'small' }],
      name: `Album ${id}`,
      release_date: '1981-12',
    },
    artists: artists.map((artist) => [artist].flat()).map(([id, name = `Artist ${id}`]) => ({ id, name })),
    available_markets: ['JP', 'KR', 'TW'],
    duration_ms: 1000,
    explicit: false,
    external_urls: { spotify: `listen-${id}` },
    href: 'api',
    id,
    name: `Title ${id}`,
    popularity,
    type: 'track',
    ...more,
  };
}

export const search = (items, offset = 0) => ({ tracks: { items, offset } });
export const lines = (...responses) => responses.map((response) => `${JSON.stringify(response)}\n`).join('');
export const pretty = (response) => JSON.stringify(response, null, 2);

/** Nine tracks, of which `a` comes twice, and two null entries, a local file and an episode. */
export const EVERY_SHAPE = [
  search([null, track('a', 50), track('b', 0, ['x', ['y', AWKWARD]], { name: AWKWARD })], 10),
  { tracks: [track('c', 70), track('a', 51)], seeds: [] },
  {
    offset: 100,
    items: [
      { is_local: true, track: track(null, 0) },
      { track: { type: 'episode', id: 'talk', track: false } },
      { added_at: '2020-01-01T00:00:00Z' },
      { track: track('d', 10, ['x'], { track: true }), item: track('d', 10, ['x'], { track: true }) },
    ],
  },
  { type: 'playlist', id: 'old', tracks: { items: [{ track: track('e', undefined) }] } },
  { type: 'playlist', id: 'new', items: { offset: 5, items: [{ item: { id: 'f' } }] } },
  track('g', 85, [], { album: { images: [] } }),
  { items: [track('h', null, [[null, 'No id']], { album: null, track: true })] },
  search([]),
];

/** A landing directory's files, with ties, shared tracks, an odd genre and an empty snapshot. */
export const LANDING = {
  'j-pop/2025-03-01/old.json': lines(search([track('a', 1), track('z', 2, ['gone'])])),
  'j-pop/2025-03-02/1.json': EVERY_SHAPE.slice(0, 3).map(pretty).join(''),
  'j-pop/2025-03-02/2.json': `\ufeff${lines(...EVERY_SHAPE.slice(3)).replace('"popularity":85', '"popularity":85.0')}`,
  'j-pop/2025-03-03/empty.json': pretty(search([])),
  "r&b: 100% [l'été]_/2025-02-27/jp.json": lines(
    search([track('c', 60, [['x', 'ARTIST x']]), track('t', 5, ['t'], { name: 'ｱ' })]),
  ),
  "r&b: 100% [l'été]_/2025-02-27/kr.json": lines(search([track('s', 5, ['t']), track('t', 5, ['t'], { name: '😀' })])),
  'notes.txt': 'Not a response.',
};
