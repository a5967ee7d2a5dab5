import type { CommandRow } from '../program.js';

export const SERVING: CommandRow[] = [
  {
    name: 'serve',
    summary: 'serve the bank, or recorded API traffic, over MCP',
    operands: { '[manifest]': "replay the tools of this manifest, in place of the bank's" },
    flags: [
      { syntax: '--evidence <capture>', help: 'the capture that the manifest was made from' },
      { syntax: '--port <port>', help: 'speak streamable HTTP, not stdio; 0 is any free port' },
      { syntax: '--host <address>', help: 'listen here, not on 127.0.0.1; off loopback it needs REQBANK_MCP_TOKEN' },
    ],
    load: () => import('../commands/serve.js'),
  },
  {
    name: 'evidence',
    summary: 'turn recorded API traffic into Evidence, and that into tools',
    operands: { '<action>': 'capture or manifest', '[file]': 'a HAR file for capture; a capture for manifest' },
    flags: [
      { syntax: '--out <file>', help: 'write it here, not to standard output' },
      { syntax: '--record <ordinal>', help: 'capture: keep only this entry; the first is 0' },
      { syntax: '--mask <field...>', help: 'capture: replace the values of this field; may be repeated' },
      { syntax: '--rule <rule...>', help: 'manifest: add after-uid-literal, opaque-token or sibling-variance' },
      { syntax: '--name <name>', help: "manifest: the server's name; by default, the host" },
      { syntax: '--origin <url>', help: 'manifest: the origin to keep; by default, the one with most JSON' },
    ],
    load: () => import('../commands/evidence.js'),
  },
];
