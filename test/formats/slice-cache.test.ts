import { expect, test } from 'vitest';
import { ByteBuilder } from '../../src/formats/bytes/byte-builder.ts';
import { TextSlicer } from '../../src/formats/bytes/text-slicer.ts';

function encodeText(text) {
  const output = new ByteBuilder();
  output.reserve(3 * text.length);
  output.length = output.writeTextAt(0, text);
  return output.getContent().toString();
}

test('a slice is written exactly after its buffer is reused, and after another slicer has moved', () => {
  const [first, second] = [new TextSlicer(true), new TextSlicer(true)];
  const bytes = Buffer.from('the first slice|the other slice');
  first.reset(bytes);
  const slices = [first.sliceAscii(0, 15)];
  bytes.fill('#');
  expect(encodeText(slices[0])).toBe('the first slice');
  second.reset(Buffer.from('a second buffer, of some length'));
  slices.push(second.sliceAscii(0, 15), first.sliceAscii(16, 31));
  expect(slices.map(encodeText)).toEqual(['the first slice', 'a second buffer', 'the other slice']);
});
