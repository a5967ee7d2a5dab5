// Stops a program at its Nth change to the file system. Preloaded, with REQBANK_KILL_AT set, it kills the process.

const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const CHANGES = ['writeFileSync', 'copyFileSync', 'cpSync', 'mkdirSync', 'renameSync', 'chmodSync', 'rmSync'];

/**
 * From the change that `isMoment` picks, after half of it where it is a write, the disk is `full` and takes only
 * removals and renames, or the program is `killed` and changes nothing more. Returns what undoes this.
 */
function interrupt(how, isMoment, onStop = () => {}) {
  const real = { ...fs };
  let [isStopped, isInside] = [false, false];
  const change = (name, path, rest) => {
    if (name === 'mkdirSync' && real.existsSync(path)) return undefined;
    if (name === 'rmSync' && (how === 'full' || !real.existsSync(path))) return real.rmSync(path, ...rest);
    if (name === 'renameSync' && how === 'full' && isStopped) return real.renameSync(path, ...rest);
    if (!isStopped && !isMoment(name, String(path))) return real[name](path, ...rest);
    if (!isStopped && name === 'writeFileSync') real[name](path, rest[0].slice(0, rest[0].length >> 1), rest[1]);
    isStopped = true;
    onStop();
    throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC', syscall: name, path });
  };
  for (const name of CHANGES) {
    fs[name] = (path, ...rest) => {
      if (isInside) return real[name](path, ...rest);
      isInside = true;
      try {
        return change(name, path, rest);
      } finally {
        isInside = false;
      }
    };
  }
  syncBuiltinESMExports();
  return () => {
    for (const name of CHANGES) fs[name] = real[name];
    syncBuiltinESMExports();
  };
}

if (process.env.REQBANK_KILL_AT) {
  const moment = new RegExp(process.env.REQBANK_KILL_AT);
  interrupt(
    'killed',
    (name, path) => moment.test(`${name} ${path}`),
    () => process.kill(process.pid, 'SIGKILL'),
  );
}

module.exports = { interrupt };
