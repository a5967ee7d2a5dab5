import { closeSync, constants, openSync, readFileSync, renameSync, statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { writeAtomically } from '../../project/system/files.js';
import { Repository } from '../support/repository.js';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

const refusal = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

test('a rename that Windows refuses for a moment is tried again, and no other', () => {
  const folder = new Repository({ init: false }).write('a', 'old');
  vi.mocked(renameSync).mockImplementationOnce(refusal('EPERM')).mockImplementationOnce(refusal('EBUSY'));
  writeAtomically(folder.path('a'), 'new');
  vi.mocked(renameSync).mockImplementationOnce(refusal('EROFS'));
  expect(() => writeAtomically(folder.path('a'), 'newer')).toThrow('EROFS');
  expect(folder.read('a')).toBe('new');
});

test('one that is always refused is reported', () => {
  const folder = new Repository({ init: false });
  const write = () => writeAtomically(folder.path('a'), 'new');
  vi.mocked(renameSync).withImplementation(refusal('EPERM'), () => expect(write).toThrow(/could not write.*EPERM/));
});

test.skipIf(process.platform === 'win32')('a pipe is written to, and stays a pipe', () => {
  const folder = new Repository({ init: false });
  folder.run('mkfifo', ['out']);
  const reader = openSync(folder.path('out'), constants.O_RDONLY | constants.O_NONBLOCK);
  writeAtomically(folder.path('out'), 'report');
  expect(readFileSync(reader, 'utf8')).toBe('report');
  closeSync(reader);
  expect(statSync(folder.path('out')).isFIFO()).toBe(true);
});
