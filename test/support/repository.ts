import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';

const CLI = fileURLToPath(new URL('../../dist/reqbank.cjs', import.meta.url));
const INHERITED = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TMPDIR|TEMP|TMP)$/i;

export type Files = Record<string, string | Uint8Array>;

export interface RunOptions {
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
  /** Absolute, or relative to the repository's root. */
  cwd?: string;
}

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** A git repository on branch `main`, with its own HOME. Make it inside a test: it is removed when that test ends. */
export class Repository {
  /** A folder beside the repository, for files that must stay out of it. */
  readonly home: string;
  readonly root: string;
  readonly env: Record<string, string | undefined>;

  /** `init` holds further arguments for `git init`; `false` leaves a plain folder. */
  constructor({ init = [] }: { init?: string[] | false } = {}) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'reqbank-')));
    onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
    this.home = join(folder, 'home');
    this.root = join(folder, 'repository');
    mkdirSync(this.home);
    mkdirSync(this.root);
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      HOME: this.home,
      USERPROFILE: this.home,
      GIT_CEILING_DIRECTORIES: folder,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_EDITOR: 'true',
      // An installed copy records this checkout's origin, which its hooks would ask for updates.
      HARNESS_SKIP_UPDATE_CHECK: '1',
      GIT_AUTHOR_NAME: 'Test',
      GIT_AUTHOR_EMAIL: 'test@example.invalid',
      GIT_COMMITTER_NAME: 'Test',
      GIT_COMMITTER_EMAIL: 'test@example.invalid',
    };
    if (init) this.git('init', '--quiet', '--initial-branch=main', ...init);
  }

  path(path: string): string {
    return resolve(this.root, path);
  }

  write(files: Files): this;
  write(path: string, content: string | Uint8Array): this;
  write(files: Files | string, content: string | Uint8Array = ''): this {
    for (const [path, bytes] of Object.entries(typeof files === 'string' ? { [files]: content } : files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(this.path(path), bytes);
    }
    return this;
  }

  remove(...paths: string[]): this {
    for (const path of paths) rmSync(this.path(path), { recursive: true });
    return this;
  }

  read(path: string): string {
    return readFileSync(this.path(path), 'utf8');
  }

  /** Git's output, untrimmed. Throws when git fails; `run('git', …)` does not. */
  git(...args: string[]): string {
    const { status, stdout, stderr } = this.run('git', args);
    if (status !== 0) throw new Error(`git ${args.join(' ')} exited ${status}: ${stderr}${stdout}`);
    return stdout;
  }

  /** Writes the files, commits everything in the working tree, and returns the commit's id. */
  commit(files: Files = {}, message = 'Change'): string {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD').trim();
  }

  /** Runs the built command line. */
  reqbank(args: string[], options: RunOptions = {}): Outcome {
    return this.run(process.execPath, [CLI, ...args], options);
  }

  run(program: string, args: string[], { input = '', env, cwd = '.' }: RunOptions = {}): Outcome {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: this.path(cwd),
      env: { ...this.env, ...env },
      input,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    if (error && status === null) throw error;
    return { status, stdout, stderr };
  }

  /** Gives this process the repository's environment until the test ends, for code that runs git in process. */
  enter(env: Record<string, string> = {}): this {
    for (const name of Object.keys(process.env)) {
      if (/^(GIT|GITHUB|GITLAB|CI|XDG|HARNESS)(_|$)/.test(name)) vi.stubEnv(name, undefined);
    }
    for (const [name, value] of Object.entries({ ...this.env, ...env })) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    return this;
  }
}
