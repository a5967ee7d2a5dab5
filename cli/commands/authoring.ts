// The authors' commands share most of their code, so the build makes them one lazily loaded part.

export * as add from './add.js';
export * as confirm from './confirm.js';
export * as explain from './explain.js';
export * as newModule from './new.js';
export * as pack from './pack.js';
export * as test from './test.js';
export * as trial from './try.js';
