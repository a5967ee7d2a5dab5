/**
 * One descriptor for each language: to add one, write its `Language` and list it here. A descriptor says how
 * code is written, and never what a rule makes of it. `flow/` and `reexports/` list their own languages.
 *
 * `markup.ts` lists those that are read as elements, and `text-only.ts` those with no grammar. A project can also bring
 * a grammar of its own, which `added.ts` reads.
 */

import { csharp } from './csharp.js';
import { go } from './go/index.js';
import { java } from './java.js';
import { javascript, tsx, typescript } from './javascript/index.js';
import { kotlin } from './kotlin/index.js';
import type { Language } from './language.js';
import { php } from './php.js';
import { python } from './python.js';
import { rust } from './rust/index.js';

export const LANGUAGES: readonly Language[] = [
  javascript,
  typescript,
  tsx,
  java,
  python,
  go,
  rust,
  kotlin,
  csharp,
  php,
];
