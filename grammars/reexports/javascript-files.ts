// The resolver of `forbid-import`, on a project that has not been listed.

import { posix } from 'node:path';
import { packageFolders } from '../languages/javascript/packages.js';
import { resolver } from '../languages/javascript/resolver.js';
import { Layout } from '../semantic/layout.js';
import type { Resolver } from '../semantic/modules.js';
import { readingAsNeeded, UnreadFile } from '../semantic/unread.js';
import type { ModuleFiles, ModuleLanguage } from './names.js';

class ProbedLayout extends Layout {
  constructor(
    private readonly project: ModuleFiles,
    manifests: readonly string[],
    texts: ReadonlyMap<string, string>,
  ) {
    super(manifests, (path) => {
      if (!texts.has(path)) throw new UnreadFile(path);
      return texts.get(path) ?? '';
    });
  }

  override first(candidates: readonly string[]): string | undefined {
    return candidates.find((path) => this.project.has(path));
  }
}

export function locator(files: ModuleFiles): ReturnType<ModuleLanguage['locator']> {
  const texts = new Map<string, string>();
  const bare = new ProbedLayout(files, [], texts);
  const relative = resolver(bare);
  const byPackage = new Map<string | undefined, Promise<Resolver>>();

  const read = async (path: string): Promise<unknown> => texts.set(path, await files.text(path));
  const withFiles = <Result>(work: () => Result): Promise<Result> => readingAsNeeded(work, read);
  const withPackages = async (importer: string): Promise<Resolver> => {
    const folders = await withFiles(() => packageFolders(bare, importer, (folder) => files.foldersIn(folder)));
    const manifests = folders.flatMap((folder) => bare.first([posix.join(folder, 'package.json')]) ?? []);
    await Promise.all(manifests.map(read));
    return resolver(new ProbedLayout(files, manifests, texts));
  };

  return async (specifier, importer) => {
    if (/^(?:node:|\/)/.test(specifier)) return undefined;
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const place = posix.join(posix.dirname(importer), specifier).replace(/\/$/, '');
      return withFiles(() => relative(importer, `/${place}`)[0]);
    }
    const manifest = bare.nearest(importer, 'package.json');
    const opening = byPackage.get(manifest) ?? withPackages(importer);
    byPackage.set(manifest, opening);
    const resolve = await opening;
    return withFiles(() => resolve(importer, specifier)[0]);
  };
}
