import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';

export const CLIENTS = [claude, codex, gemini];
