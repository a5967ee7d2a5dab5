import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { jsonServers, tomlServers } from '../../../features/install/settings/mcp-servers.js';
import { BANK, has, project, setUp, takeOut } from './project.js';

const ALL = 'claude,codex,gemini,cursor,zcode,kimi,grok,opencode,copilot,qwen';
const LIST = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });

test("each client's entry starts the server, outlives a re-run, and goes with uninstall", async () => {
  const repository = project({
    '.mcp.json': '{\n  "mcpServers": { "theirs": { "command": "x" } }\n}\n',
    '.codex/config.toml': 'model = "m"\n',
    'opencode.jsonc': '{\n  // ours\n  "theme": "t"\n}\n',
  });
  await setUp(repository, { agents: ALL, mcp: true });
  expect((await setUp(repository, { agents: ALL })).changes).toEqual([]);
  expect((await setUp(repository, { agents: ALL, mcp: true })).changes).toEqual([]);

  const json = (path) => JSON.parse(repository.read(path).replace('// ours', ''));
  const [command, ...args] = json('opencode.jsonc').mcp.reqbank.command;
  const usual = [
    ...['.mcp.json', '.gemini/settings.json', '.kimi-code/mcp.json', '.github/mcp.json', '.qwen/settings.json'].map(
      (path) => json(path).mcpServers.reqbank,
    ),
    ...['.codex', '.grok'].map((folder) => parseToml(repository.read(`${folder}/config.toml`)).mcp_servers.reqbank),
    json('.zcode/config.json').mcp.servers.reqbank,
  ];
  for (const entry of usual) expect(entry).toMatchObject({ command, args });
  expect(repository.run(command, args, { cwd: 'src', input: LIST }).stdout).toContain('"judge"');
  const cursor = JSON.parse(repository.read('.cursor/mcp.json').replace(/\$\{workspaceFolder\}/g, repository.root))
    .mcpServers.reqbank;
  expect(
    repository.run(cursor.command, cursor.args, { cwd: '../home', env: cursor.env, input: LIST }).stdout,
  ).toContain('"judge"');

  await takeOut(repository, 'cursor');
  expect([has(repository, '.cursor'), has(repository, '.kimi-code')]).toEqual([false, true]);
  await takeOut(repository);
  expect(repository.git('status', '--porcelain', '-uall')).toBe(`?? ${BANK}/rules.wasm\n?? .gitignore\n`);
});

test.each(['', '\n', '{}\n', '{\r\n}'])('settings that were %j before init are so after uninstall', async (text) => {
  const repository = project({ '.gemini/settings.json': text });
  await setUp(repository, { agents: 'gemini,claude', mcp: true });
  await takeOut(repository);
  expect(repository.read('.gemini/settings.json')).toBe(text);
  expect(['.gemini/settings.json.bak', '.claude', '.mcp.json'].filter((path) => has(repository, path))).toEqual([]);
});

test("a table's own sub-tables go with it, and its neighbours stay", () => {
  const theirs = '\r\n[mcp_servers.reqbank2]\r\ncommand = "x"\r\n';
  const added = `${tomlServers().add('a = 1\r\n')}\r\n[mcp_servers.reqbank.env]\r\nA = "1"\r\n${theirs}`;
  expect(tomlServers().add(added)).toBe(added);
  expect(tomlServers().remove(added)).toBe(`a = 1\r\n${theirs}`);
});

test('a key below a comment goes with its table, and does not fall to the one above', () => {
  const [above, below] = ['[mcp_servers.theirs]\ncommand = "x"\n', '\n# Theirs too.\n[other]\n'];
  expect(tomlServers().remove(`${tomlServers().add(above)}# Too slow here.\nenabled = false\n${below}`)).toBe(
    above + below,
  );
});

test.each([
  [tomlServers(), 'mcp_servers = { a = {} }', 'not made of tables'],
  [tomlServers(), '[mcp_servers.reqbank]\nurl = "u"', 'init did not write'],
  [jsonServers(['mcpServers']), '{"mcpServers": {"reqbank": {"command": "mine"}}}', 'init did not write'],
])('what cannot be merged is left alone (%#)', (settings, text, problem) => {
  expect(() => settings.add(text)).toThrow(problem);
  expect(settings.remove(text)).toBe(text);
});
