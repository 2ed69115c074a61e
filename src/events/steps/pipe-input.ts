import type { Block, Task } from '../../mapreduce/step.ts';
import { listLayouts } from '../layout/resolve-source.ts';
import { type SniffedFile, sniffFile } from '../layout/sniff.ts';
import { createSchema } from '../schema.ts';
import { createSettings, getSource } from '../settings.ts';
import { SOURCES } from '../sources/built-in.ts';
import { TaobaoDetector } from '../sources/detect-taobao.ts';
import type { TaskConfig } from './task-config.ts';

const PIPE_PARTITIONS = 256;

/**
 * Configures a mapper that has no driver, from its first lines and the parameters `source`, `timezone`, `from` and `to`.
 * It holds the first blocks back until it knows the time zone that `millrace run` would choose.
 */
export class PipeInput {
  readonly #params: Task['params'];
  readonly #onBlock: (block: Block, config: TaskConfig) => void;
  readonly #startedAt = Math.floor(Date.now() / 1000);
  readonly #files: TaskConfig['files'] = Object.create(null);
  readonly #heldBlocks: Block[] = [];
  #first?: SniffedFile;
  #detector?: TaobaoDetector;
  #config?: TaskConfig;

  constructor({ params }: Task, onBlock: (block: Block, config: TaskConfig) => void) {
    this.#params = params;
    this.#onBlock = onBlock;
  }

  add(block: Block): void {
    if (!(block.file in this.#files) && !this.#sniff(block)) return;
    if (this.#config) {
      this.#onBlock(block, this.#config);
      return;
    }
    this.#heldBlocks.push({ ...block, bytes: Buffer.from(block.bytes) });
    this.#detector?.add(block, this.#files[block.file].layout);
    if (!this.#detector?.needsMoreRows) this.finish();
  }

  finish(): void {
    if (this.#config || !this.#first) return;
    const { from, to, timezone = this.#detector?.isTaobao ? SOURCES.taobao.timezone : undefined } = this.#params;
    const { name } = this.#first.match;
    const layouts = Object.values(this.#files).map(({ layout }) => layout);
    const settings = createSettings(name, SOURCES[name], { timezone, from, to }, this.#startedAt, layouts);
    const schema = createSchema(settings, layouts);
    this.#config = {
      settings,
      schema,
      partitionCount: schema.hasAnonymousIds ? 1 : PIPE_PARTITIONS,
      files: this.#files,
    };
    for (const block of this.#heldBlocks.splice(0)) this.#onBlock(block, this.#config);
  }

  /** Returns false until a line that is not blank has come. */
  #sniff({ bytes, file, offset }: Block): boolean {
    const { source, timezone } = this.#params;
    const sources = source ? { [source]: getSource(source, SOURCES) } : SOURCES;
    const sniffed = sniffFile(bytes, file, { sources, headerless: source ?? 'generic' });
    if (!sniffed) return false;
    const [layout] = listLayouts([sniffed]);
    this.#files[file] = { name: file, layout: { ...layout, dataStart: offset + layout.dataStart } };
    if (!this.#first && !source && !timezone && sniffed.match.name === 'generic')
      this.#detector = new TaobaoDetector(createSettings('taobao', SOURCES.taobao, {}, this.#startedAt, [layout]));
    this.#first ??= sniffed;
    return true;
  }
}
