import { cpSync, existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { bankFiles } from '../support/bank.js';
import { Repository } from '../support/repository.js';
import { CLIENTS } from './clients/catalogue.js';

const RULES = `
REQ-001 | forbid-call | eval
REQ-002 | forbid-call | message.error
- fix: notify.error
REQ-003 | forbid-add | FIXME
- verdict: warn
REQ-004 | forbid-add | rawQuery
- verdict: review
REQ-005 | no-delete | assertOwner
REQ-006 | forbid-command | git tag`;

export const GUARD = '  assertOwner(user);';
export const REFUND = `export function refund(user, order) {\n${GUARD}\n  return pay(order);\n}\n`;

const ORIGIN = join(tmpdir(), `origin-${process.pid}.git`);

/** A fresh clone of a project that `reqbank init` has set up for the three clients. */
export class Project extends Repository {
  constructor(folder = 'shop') {
    super({ init: false });
    if (!existsSync(ORIGIN)) initialise();
    Object.assign(this, { root: join(this.home, '..', folder) });
    expect(this.run('git', ['clone', '--quiet', ORIGIN, this.root], { cwd: this.home }).status).toBe(0);
  }

  /** From now on the root is a linked worktree of the clone. */
  inWorktree(): this {
    const root = this.path('../linked');
    this.git('worktree', 'add', '--quiet', root);
    return Object.assign(this, { root });
  }

  decisions(event: string): string[] {
    return this.logged(event).map(({ decision }) => decision);
  }

  /** What differs from the commit, as `git status` lists it. */
  changes(): string[] {
    return this.git('status', '--porcelain').split('\n').filter(Boolean);
  }

  /** The hooks' own record of one event. */
  logged(event: string) {
    const lines = this.read('.agentdoc/harness/learning-log.jsonl').trimEnd().split('\n');
    return lines.map((line) => JSON.parse(line)).filter((entry) => entry.event === event);
  }
}

function initialise(): void {
  const origin = new Repository().write({ ...bankFiles(RULES), 'src/refund.js': REFUND });
  const program = join(process.env.REQBANK_DIST ?? '', 'reqbank.cjs');
  const agents = CLIENTS.map(({ name }) => name).join(',');
  const { status, stdout, stderr } = origin.run(process.execPath, [program, 'init', '--agents', agents]);
  expect(status, stdout + stderr).toBe(0);
  origin.commit();
  cpSync(origin.path('.git'), ORIGIN, { recursive: true });
}
