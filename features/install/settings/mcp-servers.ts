// The entry that starts `reqbank serve`, in each form of settings. One that is there is never rewritten.

import { fieldsOf, isRecord } from '../../../project/system/json.js';
import { type PlainMessage, t } from '../../../rules-stdlib/locale/index.js';
import { searchingScript } from '../command-line.js';
import { COPY_DIRECTORY } from '../target.js';
import { lineEndOf } from '../text-file.js';
import { parseToml, type Registration, type SettingsFormat, Unmergeable } from './format.js';
import { JsonText } from './json-text.js';

const NAME = 'reqbank';
const PROGRAM = `${COPY_DIRECTORY}/reqbank.cjs`;

/** Clients start a server in the folder that they were started in, which may be below the project's root. */
export const SERVER_ARGUMENTS = ['-e', searchingScript(PROGRAM, 'require(f)', 'throw'), NAME, 'serve'];

export interface ServerEntry {
  command: string;
  args: string[];
}

const ENTRY: ServerEntry = { command: 'node', args: SERVER_ARGUMENTS };

/** `at` is where the servers are. */
export function jsonServers(at = ['mcpServers'], entry: object = ENTRY, name = NAME): SettingsFormat {
  const path = [...at, name];
  return {
    list: (text) => listed(new JsonText(text).get(path)),
    add(text) {
      const json = new JsonText(text);
      if (isPresent(json.get(path), name)) return text;
      json.set(path, entry);
      return json.text;
    },
    remove(text) {
      const json = new JsonText(text);
      if (!isOurs(json.get(path))) return text;
      json.delete(path);
      json.prune(at);
      return /^\s*\{\s*\}\s*$/.test(json.text) ? '' : json.text;
    },
  };
}

/** The name has only letters, digits and hyphens. */
export function tomlServers(entry = ENTRY, name = NAME): SettingsFormat {
  const heading = String.raw`^[ \t]*\[mcp_servers\.(?:${name}|"${name}")[.\]].*`;
  // Comments go only where a key follows them. The last ones may be about the next table.
  const keys = String.raw`(?:\r?\n\s*(?:#.*\r?\n\s*)*[^\s[#].*)*`;
  const tables = new RegExp(String.raw`(?:^\r?\n)?${heading}${keys}(?:\r?\n|$)`, 'gm');
  const entryIn = (text: string, problem?: PlainMessage): unknown => {
    const { mcp_servers: servers } = parseToml(text, problem);
    return isRecord(servers) ? servers[name] : undefined;
  };
  return {
    list: (text) => listed(entryIn(text)),
    add(text) {
      if (isPresent(entryIn(text), name)) return text;
      const lineEnd = lineEndOf(text);
      const gap = text === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
      const fields = Object.entries(entry).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
      const merged = text + gap + [`[mcp_servers.${name}]`, ...fields, ''].join(lineEnd);
      entryIn(merged, 'has an "mcp_servers" that is not made of tables');
      return merged;
    },
    remove(text) {
      if (!isOurs(entryIn(text))) return text;
      const rest = text.replace(tables, '');
      entryIn(rest, 'has a server of reqbank that cannot be told from the lines around it');
      return rest;
    },
    problems(text) {
      if (fieldsOf(entryIn(text)).enabled !== false) return [];
      return [{ kind: 'switched-off', problem: t('turns the server {name} off', { name }) }];
    },
  };
}

function wordsOf(entry: unknown): string[] {
  return isRecord(entry) ? [entry.command, entry.args ?? []].flat().map(String) : [];
}

function isOurs(entry: unknown): boolean {
  return wordsOf(entry).join(' ').includes(`${COPY_DIRECTORY}/`);
}

function isPresent(entry: unknown, name: string): boolean {
  if (entry === undefined || isOurs(entry)) return entry !== undefined;
  throw new Unmergeable(t('has a server named {name} that init did not write', { name }));
}

function listed(entry: unknown): Registration[] {
  return isOurs(entry) ? [{ event: 'mcp', words: wordsOf(entry), isLegacy: false }] : [];
}
