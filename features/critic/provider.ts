// The two request formats, and which of them the environment asks for.

import { fieldsOf, listOf } from '../../project/system/json.js';

export interface Question {
  instructions: string;
  material: string;
}

export interface Provider {
  url: string;
  /** The variable that moves `url`, for messages. */
  urlVariable: string;
  headers: Record<string, string>;
  body(question: Question): object;
  /** The model's words in a reply's body. */
  textOf(reply: unknown): unknown;
}

/** An answer takes some 200. The rest is for models that think first, since thinking counts against the limit. */
const MAX_TOKENS = 4096;
const KEY_VARIABLES = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY'];
/** Local servers take any word for a key, and taking `x` out of every text would ruin it. */
const SHORTEST_SECRET = 6;

/** Each key is paired with its own provider's address, and with no other. */
export function providerFrom(env: NodeJS.ProcessEnv): Provider | undefined {
  const [anthropicKey, openAiKey] = KEY_VARIABLES.map((name) => env[name]?.trim());

  if (anthropicKey) return anthropic(anthropicKey, env);
  return openAiKey ? openAi(openAiKey, env) : undefined;
}

/** For all that is sent or received: an edit may hold a key, and a server may repeat one. */
export function withoutKeys(text: string): string {
  const keys = KEY_VARIABLES.map((name) => process.env[name]?.trim() ?? '').sort((a, b) => b.length - a.length);
  return keys.reduce((rest, key) => (key.length < SHORTEST_SECRET ? rest : rest.replaceAll(key, '[redacted]')), text);
}

function anthropic(key: string, env: NodeJS.ProcessEnv): Provider {
  const model = env.HARNESS_LLM_MODEL?.trim() || 'claude-sonnet-5-5';
  const base = (env.ANTHROPIC_BASE_URL?.trim() || 'https://api.anthropic.com').replace(/\/+$/, '');
  return {
    url: `${base.replace(/\/v1$/, '')}/v1/messages`,
    urlVariable: 'ANTHROPIC_BASE_URL',
    headers: { 'x-api-key': key, 'anthropic-version': '2023-06-01' },
    body: ({ instructions, material }) => ({
      model,
      max_tokens: MAX_TOKENS,
      system: instructions,
      messages: [{ role: 'user', content: material }],
    }),
    // A block of thinking may come first.
    textOf: (reply) =>
      listOf(fieldsOf(reply).content)
        .map((block) => fieldsOf(block).text)
        .find(Boolean),
  };
}

function openAi(key: string, env: NodeJS.ProcessEnv): Provider {
  const model = env.HARNESS_LLM_MODEL?.trim() || 'gpt-4o-mini';
  const base = (env.OPENAI_BASE_URL?.trim() || 'https://api.openai.com/v1').replace(/\/+$/, '');
  return {
    url: `${base}/chat/completions`,
    urlVariable: 'OPENAI_BASE_URL',
    headers: { authorization: `Bearer ${key}` },
    // No limit on tokens is sent: OpenAI's newer models refuse `max_tokens`, and other servers know only that name.
    body: ({ instructions, material }) => ({
      model,
      messages: [
        { role: 'system', content: instructions },
        { role: 'user', content: material },
      ],
    }),
    textOf: (reply) => fieldsOf(fieldsOf(listOf(fieldsOf(reply).choices)[0]).message).content,
  };
}
