// The host's part in the flow rules: it answers the kernel's requests for lowered files, and for the files that may
// define or use a name. It never decides what is followed. Only a bundle that has such a rule loads this folder.

import { flowLanguageFor, isCode, isLowerable, isManifest } from '../../grammars/flow/index.js';
import type { FlowLanguage, Location } from '../../grammars/flow/language.js';
import { moduleSystemOf, type SourceFile } from '../../grammars/flow/sources.js';
import { listed } from '../../grammars/semantic/modules.js';
import { routingIn } from '../../grammars/semantic/routing.js';
import { ModuleStatus, RequestCode } from '../../rules-stdlib/flow-layout.js';
import type { FileChange, ProjectFiles } from '../change.js';
import type { Kernel } from '../kernel.js';
import { type IncomingMessage, OutgoingMessage } from '../message.js';
import { Lowering, type LoweringInputs } from './lowering.js';
import { Search } from './search.js';
import { Version } from './version.js';

export { lowerJob } from './lowering.js';
export { readTraces } from './traces.js';

export interface FlowInputs extends LoweringInputs {
  /** The changed files, against each parent. */
  parents: readonly (readonly FileChange[])[];
  project: ProjectFiles | undefined;
}

interface Side {
  version: Version;
  searches: Map<FlowLanguage, Search>;
}

interface Request {
  code: RequestCode;
  side: Side;
  path: string;
  first: string;
  second: string;
}

export async function explore(kernel: Kernel, inputs: FlowInputs): Promise<void> {
  const after = Version.after(inputs.parents[0] ?? [], inputs.project, inputs.store);
  const versions = [after, ...inputs.parents.map((files) => after.before(files))];
  const sides = versions.map((version) => ({ version, searches: new Map() }));
  const lowering = new Lowering(inputs);
  try {
    for (let message = kernel.poll('explore'); message; message = kernel.poll('explore')) {
      const requests = readRequests(message, sides);
      // A hook checks its deadline here, and many rounds may pass with nothing to parse.
      await inputs.beforeParsing?.();
      // One read for them all, since git starts a process for each.
      const wanted = requests.filter(({ code, side }) => code === RequestCode.Module && side.version === after);
      // Git lists the project while the changed files are lowered. Whoever needs the list is told if that fails.
      if (wanted.some(({ path }) => flowLanguageFor(path))) after.list().catch(() => undefined);
      await after.read(wanted.map(({ path }) => path));
      for (const [index, request] of requests.entries()) await supply(kernel, index, request, lowering);
      await lowering.finish();
    }
  } finally {
    lowering.close();
  }
}

function readRequests(message: IncomingMessage, sides: readonly Side[]): Request[] {
  return message.list(() => ({
    code: message.word(),
    side: message.choice(sides),
    path: message.string(),
    first: message.string(),
    second: message.string(),
  }));
}

async function supply(kernel: Kernel, index: number, request: Request, lowering: Lowering): Promise<void> {
  const { code, path } = request;
  const { version } = request.side;
  const answer = new OutgoingMessage().word(index);
  if (code !== RequestCode.Module) {
    const { files, submodule = '' } = await search(request);
    return kernel.send('supply', answer.list([...new Set(files)], (each) => answer.string(each)).string(submodule));
  }
  const file = (await version.read([path])).get(path);
  const send = (lowered?: Uint8Array): void => kernel.send('supply', withModule(answer, file, lowered));
  if (file && isLowerable(path)) await lowering.lower(file, version.isAfter, send);
  else send();
}

function withModule(answer: OutgoingMessage, file?: SourceFile, lowered?: Uint8Array): OutgoingMessage {
  if (file && lowered) return answer.word(ModuleStatus.Lowered).string(file.bytes).append(lowered);
  if (file && isManifest(file.path)) return answer.word(ModuleStatus.Manifest).string(routingIn(file.path, file.text));
  return answer.word(file ? statusOf(file.path) : ModuleStatus.NoCode).string('');
}

function statusOf(path: string): ModuleStatus {
  if (flowLanguageFor(path)) return ModuleStatus.TooLarge;
  return isCode(path) ? ModuleStatus.Foreign : ModuleStatus.NoCode;
}

async function search({ code, side, path, first, second }: Request): Promise<Location> {
  if (code === RequestCode.Holders) return { files: await side.version.holding(first) };
  const [language, system] = [flowLanguageFor(path), moduleSystemOf(path)];
  if (!language || !system) return { files: [] };
  const sources = side.searches.get(language) ?? (await Search.of(side.version, language, system));
  side.searches.set(language, sources);
  if (code === RequestCode.Member) return sources.locate(path, first, second);
  if (code === RequestCode.Subtypes) return { files: await sources.subtypes(first, second) };
  if (code === RequestCode.HolderBelow) return { files: listed(await sources.holderBelow(path, first.split('\n'))) };
  if (code === RequestCode.Importers) return { files: await sources.importers(path) };
  return { files: await sources.users(path, first, code === RequestCode.MethodUsers) };
}
