// The authors' commands share most of their code, so the build makes them one lazily loaded part.

export * as explain from './explain.js';
export * as test from './test.js';
export * as trial from './try.js';
