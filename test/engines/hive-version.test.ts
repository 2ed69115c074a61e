import { expect, test } from 'vitest';
import { assertSupportedVersion } from '../../src/engines/hive/version.ts';

test('Hive 3 is refused by name, and Hive 4 and later are accepted', () => {
  expect(() => assertSupportedVersion('3.1.3-amzn-8 r4df4d75')).toThrow(
    'is Hive 3.1.3-amzn-8, and Millrace needs Hive 4',
  );
  for (const version of ['4.0.1 r3af4517', '10.0.0 r1']) expect(() => assertSupportedVersion(version)).not.toThrow();
});
