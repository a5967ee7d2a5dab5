import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contextOf, Project } from './support.js';

const FOLDER = new URL('payloads/', import.meta.url);
const MOVED = 'const limit = 2;\nexport { limit };\n';

/** Each captured edit breaks one of these. */
const RULES = `
REQ-001 | forbid-add | limit = 2
REQ-002 | forbid-add | original
REQ-003 | forbid-add | hi
REQ-004 | forbid-add | export default`;

/** By the end of a payload's name: the files before the edit, those after it, and where it is caught. */
const EDITS = [
  [/\.(Edit|replace|update)\.json/, {}, { 'src/a.js': MOVED }, 'src/a.js:1 demo:REQ-001'],
  [/\.(Write|write_file|add)\.json/, {}, { 'new.txt': 'original\n' }, 'new.txt:1 demo:REQ-002'],
  [/Write\.after-cd/, {}, {}, '] after.txt:1 demo:REQ-002'],
  [/from-shell-after-cd/, {}, {}, 'src/heredoc.txt:1 demo:REQ-003'],
  [/from-shell|heredoc/, {}, { 'heredoc.txt': 'hi\n' }, '] heredoc.txt:1 demo:REQ-003'],
  [/code-mode/, {}, {}, 'ok.txt:1 demo:REQ-003'],
  [
    /multi/,
    { 'src/a.js': MOVED, 'new.txt': 'original\n' },
    { 'src/b.js': 'const limit = 2;\nexport default limit;\n', 'docs/note.md': 'hello\n' },
    'src/b.js:2 demo:REQ-004',
  ],
];

describe.each(readdirSync(FOLDER))('%s', (agent) => {
  const cases = readdirSync(new URL(agent, FOLDER)).flatMap((file) => [
    [file, agent],
    ...(agent === 'gemini' ? [] : [[file, 'auto']]),
  ]);

  test.each(cases)('%s, called as %s', async (file, calledAs) => {
    const [, before = {}, after, place] = EDITS.find(([name]) => name.test(file)) ?? [];
    const project = await Project.create(before, RULES);
    const payload = JSON.parse(
      readFileSync(new URL(`${agent}/${file}`, FOLDER), 'utf8').replaceAll('"/repo', `"${project.root}`),
    );
    const event = payload.hook_event_name;
    const send = (fields = {}) => project.hook(calledAs, event, { ...payload, ...fields });

    if (event === 'SessionStart') {
      expect(send().hookSpecificOutput).toEqual({
        hookEventName: event,
        additionalContext: expect.stringContaining('demo: 4 clauses for recalled/'),
      });
    } else if (/Prompt|BeforeAgent/.test(event)) {
      expect(send()).toEqual({});
      const { hookSpecificOutput } = send({ prompt: `${payload.prompt} See REQ-002.` });
      expect(hookSpecificOutput).toEqual({
        hookEventName: event,
        additionalContext: expect.stringContaining('Text of clause 002.'),
      });
    } else if (/Stop|AfterAgent/.test(event)) {
      expect(send()).toEqual({});
      project.write('shell.txt', 'hi\n');
      expect(send()).toEqual({ decision: 'block', reason: expect.stringContaining('shell.txt:1 demo:REQ-003') });
    } else if (!place) {
      expect(send()).toEqual({});
    } else if (/^(Pre|Before)/.test(event)) {
      const reason = expect.stringContaining(place);
      const specific = { hookEventName: event, permissionDecision: 'deny', permissionDecisionReason: reason };
      expect(send()).toEqual(agent === 'gemini' ? { decision: 'deny', reason } : { hookSpecificOutput: specific });
      expect(project.log().at(-1)).toMatchObject({
        event: 'PreToolUse',
        agent,
        verdict: 'block',
        session_id: payload.session_id,
      });
    } else {
      project.remove(...Object.keys(before)).write(after);
      expect(contextOf(send())).toContain(place);
      expect(project.log().at(-1)).toMatchObject({
        event: 'PostToolUse',
        critic_severity: 'critical',
        conflict_ids: [place.split(' ').at(-1)],
      });
    }
  });
});
