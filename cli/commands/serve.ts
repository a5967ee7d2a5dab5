import { Fault } from '../../runtime/fault.js';
import type { Exit } from '../exit.js';
import { replayService } from '../mcp/replay.js';
import { serve } from '../mcp/serve.js';
import type { TransportFlags } from '../mcp/settings.js';

interface ServeFlags extends TransportFlags {
  evidence?: string;
}

export function run(flags: ServeFlags, manifest: string | undefined): Promise<Exit> {
  if (manifest === undefined) {
    throw new Fault('usage', 'serve needs a manifest', 'run `reqbank serve MANIFEST.json --evidence CAPTURE.json`');
  }
  return serve(flags, () => replayService(manifest, flags.evidence));
}
