// What an editor needs to know about a project whose files are open and perhaps unsaved: the gate's findings, the
// bank's diagnostics, and what a word means. It knows no protocol. Lines and offsets are those of JavaScript's strings.

export { analyzeOpenBank } from './bank.js';
export { type Buffers, isBankPath, locate } from './buffers.js';
export { completionsAt } from './completion.js';
export { type Drift, driftIn, driftOfSavedBank } from './drift.js';
export { ignoreComment } from './ignore.js';
export { BufferJudge, type Judgement } from './judge.js';
export { type Cursor, meaningAt } from './lookup.js';
