import type { CommandRow } from '../program.js';
import { CHECKING } from './flags.js';

export const UPKEEP: CommandRow[] = [
  {
    name: 'doctor',
    summary: 'check the bank and the installation, and try each hook',
    flags: CHECKING,
    load: () => import('../commands/doctor.js'),
  },
  {
    name: 'smoke',
    summary: 'run the whole chain in a temporary repository',
    load: () => import('../commands/smoke.js'),
  },
  {
    name: 'lang',
    summary: 'list, add or remove grammars for more languages',
    operands: { '<action>': 'list, add or remove', '[name]': 'the language, such as kotlin' },
    flags: [
      { syntax: '--ext <endings>', help: 'add: the files that it reads, such as .kt,.kts' },
      { syntax: '--from <source>', help: 'add: an npm package, with or without @version, or a .wasm file' },
    ],
    load: () => import('../commands/lang.js'),
  },
  {
    name: 'update',
    summary: "replace the project's copy of reqbank with the newest release, and recompile",
    flags: [{ syntax: '--git [ref]', help: "take this branch, tag or commit; by default, the repository's head" }],
    load: () => import('../commands/update.js'),
  },
  {
    name: 'changelog',
    summary: 'print what changed in a release; by default, this one',
    operands: { '[version]': 'such as 1.0.0' },
    flags: [{ syntax: '--all', help: 'print every release' }],
    load: () => import('../commands/changelog.js'),
  },
  { name: 'version', summary: 'print the version', load: () => import('../commands/version.js') },
  {
    name: 'uninstall',
    summary: 'remove the hooks, the gate and .harness/, and leave the bank',
    flags: [{ syntax: '--agents <names>', help: "remove only these agents' hooks" }],
    load: () => import('../commands/uninstall.js'),
  },
];
