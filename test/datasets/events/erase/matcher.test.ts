import { expect, test } from 'vitest';
import { ErasedIdMatcher } from '../../../../src/datasets/events/erase/matcher.ts';
import { HashedIdSet } from '../../../../src/events/erasure/hashed-ids.ts';

const KEY = '0123456789abcdef'.repeat(4);

function hashIds(...ids) {
  const set = new HashedIdSet(KEY);
  for (const id of ids) set.add(id);
  return set.listEntries();
}

test('the stored form of an id never changes, since existing lists would stop matching', () => {
  expect(hashIds('1001', 'person-7f3a91', '灯台')).toMatchInlineSnapshot(`
    [
      [
        4,
        771164,
        "f38b8f320b4967f100915eb9579c287f",
      ],
      [
        13,
        528621,
        "abff6be40e2f4de70f667741e02053a5",
      ],
      [
        2,
        701759,
        "b40998aa34dccdfc8e22b28e237bf247",
      ],
    ]
  `);
});

test('an id is found between delimiters, and behind escape sequences', () => {
  const users = hashIds('a "b"\tc', 'ann@example.test');
  const matcher = new ErasedIdMatcher({ key: KEY, users, devices: hashIds('4711'), sharedDevices: [] });
  expect(matcher.redactText('ann@example.test, joann@example.test, anon:4711, 47110')).toBe(
    '(erased), joann@example.test, anon:(erased), 47110',
  );
  expect(matcher.redactText(`user = ${JSON.stringify('a "b"\tc')}`)).toBe('(erased)');
  expect(['anon:4711', '4711', 'ann@example.test'].map((id) => matcher.isErasedUser(id))).toEqual([true, false, true]);
  expect(matcher.matchRow([['device_id', '4711']])).toBe('certain');
  expect(matcher.matchRow([['item', '4711']])).toBe('possible');
});
