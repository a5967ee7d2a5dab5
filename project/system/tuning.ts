// V8's optimisers repay only a process that goes on for a while. One that is about to end has them take a core from its
// own work, and then waits for them at exit. The flags are the process's, so only a program sets them, never the library.

/** For the WebAssembly that is compiled from here on. */
export async function compileQuickly(): Promise<void> {
  // Grammars are compressed, and once a flag is set V8 refuses the bytecode that Node has for its own modules.
  process.getBuiltinModule('node:zlib');
  const { setFlagsFromString } = await import('node:v8');
  // `--liftoff-only` sets these too, and then cannot be undone while bytecode is saved.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
}

export async function optimiseScripts(isWanted: boolean): Promise<void> {
  (await import('node:v8')).setFlagsFromString(isWanted ? '--opt' : '--no-opt');
}

/** V8 lets a heap grow to four times what is alive before it collects again, and after this to a third more. */
export async function collectSooner(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--optimize-for-size');
}
