#!/usr/bin/env node
// The program that `reqbank` names. `gate` runs as often as a hook does, so V8's bytecode is kept for it too.

import { CachingLoader } from '../hooks/code-cache.js';

const PROGRAM = './cli.cjs';

try {
  // In CI nothing would use it again, and the checkout that it would be read from is the very thing on trial.
  if (process.argv[2] === 'gate' && !process.env.CI) {
    // A project's own copy and a global one would each replace what the other saved.
    const loader = new CachingLoader('.', BUILD_DIRECTORY.endsWith('.harness') ? 'gate' : 'globalGate', false);
    loader.load(PROGRAM);
    process.once('exit', () => loader.save());
  } else require(`${BUILD_DIRECTORY}/${PROGRAM}`);
} catch (error) {
  // Node's own code for a crash is 1, which would read as a verdict. The translations are in what did not load.
  process.exitCode = 2;
  console.error(`error: ${PROGRAM} in ${BUILD_DIRECTORY} cannot be loaded: ${String(error).split('\n')[0]}`);
  console.error('help: install reqbank again');
}
