import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

export const CLI = fileURLToPath(new URL('../../../dist/reqbank.cjs', import.meta.url));
export const REQUIREMENTS = '.agentdoc/harness/modules/demo/requirements.md';

/** A client of the built server, over its standard streams. */
export async function openEditor(repository) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], { cwd: repository.home, env: repository.env });
  onTestFinished(() => void child.kill());
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const published = [];
  const documents = new Map();
  connection.onNotification('textDocument/publishDiagnostics', (params) => void published.push(params));
  connection.listen();
  const capabilities = { workspace: { workspaceEdit: { documentChanges: true } } };
  await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities });

  const uriOf = (path) => pathToFileURL(repository.path(path)).href;
  const latest = (path) => published.findLast(({ uri }) => uri === uriOf(path));
  const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });
  const request = (method, path, params) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...params });

  function send(path, text) {
    const [uri, version] = [uriOf(path), (documents.get(path)?.version ?? 0) + 1];
    documents.set(path, TextDocument.create(uri, '', version, text));
    const textDocument = { uri, version, languageId: '', text };
    if (version === 1) connection.sendNotification('textDocument/didOpen', { textDocument });
    else connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    return version;
  }

  return {
    published,
    uriOf,
    send,
    /** Gives the diagnostics for that very text. */
    async type(path, text) {
      const version = send(path, text);
      await until(() => expect(latest(path)?.version).toBe(version));
      return latest(path).diagnostics;
    },
    shows: (path, codes) => until(() => expect(latest(path)?.diagnostics.map(({ code }) => code)).toEqual(codes)),
    /** `‸` marks the cursor. */
    ask(method, path, marked) {
      send(path, marked.replace('‸', ''));
      return request(method, path, { position: documents.get(path).positionAt(marked.indexOf('‸')) });
    },
    /** The text that each action on a line would leave, by its title. */
    async actions(path, line) {
      const range = { start: { line, character: 0 }, end: { line, character: 0 } };
      const actions = await request('codeAction', path, { range, context: { diagnostics: [] } });
      const applied = ({ documentChanges: [{ edits }] }) => TextDocument.applyEdits(documents.get(path), edits);
      return Object.fromEntries(actions.map(({ title, edit }) => [title, applied(edit)]));
    },
    save(path) {
      repository.write(path, documents.get(path).getText());
      connection.sendNotification('textDocument/didSave', { textDocument: { uri: uriOf(path) } });
    },
    close(path) {
      documents.delete(path);
      connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(path) } });
    },
    async quit() {
      await connection.sendRequest('shutdown');
      connection.sendNotification('exit');
      return (await once(child, 'exit'))[0];
    },
  };
}
