// These commands share most of their code, so the build makes them one lazily loaded part.

export * as impact from './impact.js';
export * as mine from './mine.js';
export * as reflect from './reflect.js';
