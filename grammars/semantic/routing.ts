// The part of a manifest that says where imports lead. A new version or dependency is no reason to look at the project.

import { textOf } from '../text/encoding.js';
import { isManifest } from '../text/import-changes.js';
import { Layout } from './layout.js';

const ROUTING_FIELDS = 'name exports imports source module main workspaces extends references'.split(' ');

interface File {
  path: string;
  content: Uint8Array | string | null;
}

export function routingIn(path: string, text: string): string {
  if (path.endsWith('go.mod')) return /^\s*module\s.*/m.exec(text)?.[0] ?? '';
  if (path.endsWith('Cargo.toml')) return /^name\s*=.*/m.exec(text)?.[0] ?? '';
  if (path.endsWith('.yaml')) return /^packages:.*(?:\r?\n[ \t-].*)*/m.exec(text)?.[0] ?? '';
  const document = new Layout([path], () => text).json(path);
  const { baseUrl, paths } = Object(document.compilerOptions);
  return JSON.stringify([baseUrl, paths, ...ROUTING_FIELDS.map((field) => document[field])]);
}

export function changesRouting({ before, after }: { before?: File; after?: File }): boolean {
  const routing = (side: File | undefined): string =>
    side && isManifest(side.path) ? side.path + routingIn(side.path, textOf(side.content ?? '')) : '';
  return routing(before) !== routing(after);
}
