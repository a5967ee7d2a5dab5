// Compiling a hook's JavaScript takes longer than judging an edit does, so V8's bytecode is kept between runs, as
// Node itself can from version 22. This file loads before all else and uses next to nothing else.

import { existsSync, readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { rename } from '../project/system/files.js';

/** The parts of the build that hooks and `gate` load all day. */
const CACHED_PARTS = 'cli events prompt after-tool stop syntax parser flow reexports recall guards since'.split(' ');
/** The cache holds only the functions that have run. Saved again now and then, it gains those that ran since. */
const RUNS_PER_SAVE = 16;

/** Loads parts of the build for one event. Events have caches of their own, since each runs other functions. */
export class CachingLoader {
  private readonly cache: string;
  private readonly modules = new Map<string, { exports: unknown }>();
  private readonly unsaved: { script: Script; file: string; stamp: string }[] = [];
  /** Those of V8's flags that the program has set. All are switches. */
  private readonly flags = new Set<string>();

  /** The cache is that of the project in `root`. Hooks make it, and it ignores itself. */
  constructor(
    root: string,
    private readonly event: string,
    private readonly isHook = true,
  ) {
    this.cache = `${root}/.agentdoc/harness/cache`;
  }

  readonly load = (name: string): unknown => {
    if (name === 'node:v8') return { setFlagsFromString: (flag: string) => this.setFlag(flag) };
    const loaded = this.modules.get(name);
    if (loaded) return loaded.exports;
    const module: { exports: unknown } = { exports: {} };
    if (name.startsWith('node:')) {
      module.exports = this.untuned(() => process.getBuiltinModule(name));
      this.modules.set(name, module);
      return module.exports;
    }
    const part = name.slice('./'.length, -'.cjs'.length);
    if (!CACHED_PARTS.includes(part)) return require(name);
    this.modules.set(name, module);
    const filename = BUILD_DIRECTORY + name.slice(1);
    this.untuned(() => this.compile(filename, part)).runInThisContext()(module, this.load, filename, BUILD_DIRECTORY);
    return module.exports;
  };

  save(): void {
    for (const { script, file, stamp } of this.unsaved.splice(0)) {
      if (!existsSync(`${this.cache}/.gitignore`)) continue;
      const temporary = `${file}.${process.pid}.tmp`;
      const isSaved = ignoringErrors(() => {
        writeFileSync(temporary, Buffer.concat([Buffer.from(stamp), this.untuned(() => script.createCachedData())]), {
          flush: true,
        });
        rename(temporary, file);
        return true;
      });
      if (!isSaved) ignoringErrors(() => unlinkSync(temporary));
    }
  }

  private setFlag(flag: string): void {
    // A hook sets them just before it parses. Saving now spares a clean edit the bytecode that only findings need.
    if (this.isHook) this.save();
    process.getBuiltinModule('node:v8').setFlagsFromString(flag);
    if (!this.flags.delete(opposite(flag))) this.flags.add(flag);
  }

  /** V8 takes bytecode only under the flags that it was saved with, and that goes for Node's own modules too. */
  private untuned<Result>(step: () => Result): Result {
    for (const flag of this.flags) process.getBuiltinModule('node:v8').setFlagsFromString(opposite(flag));
    try {
      return step();
    } finally {
      for (const flag of this.flags) process.getBuiltinModule('node:v8').setFlagsFromString(flag);
    }
  }

  private compile(filename: string, part: string): Script {
    const file = `${this.cache}/${part}.${this.event.replace(/\W/g, '')}.code`;
    // V8 itself compares only the source's length. Nor can a cache that came through git know these times.
    const { size, mtimeMs, ctimeMs } = statSync(filename);
    const stamp = `${process.version} ${size} ${mtimeMs} ${ctimeMs}\n`;
    const saved = ignoringErrors(() => readFileSync(file));
    const cachedData = saved?.toString('latin1', 0, stamp.length) === stamp ? saved.subarray(stamp.length) : undefined;
    // Asked for text, Node 20 reads a file 8 KB at a time.
    const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename)}\n})`;
    const script = new Script(source, { filename, cachedData });
    if (script.cachedDataRejected !== false || Math.random() * RUNS_PER_SAVE < 1) {
      this.unsaved.push({ script, file, stamp });
    }
    return script;
  }
}

function opposite(flag: string): string {
  return flag.startsWith('--no-') ? `--${flag.slice('--no-'.length)}` : `--no-${flag.slice('--'.length)}`;
}

/** A cache that cannot be read or written must not fail the hook. */
function ignoringErrors<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
