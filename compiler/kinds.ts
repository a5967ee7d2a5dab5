import type { Assertion, AssertionKind } from './policy.js';

export type PatternForm = 'text' | 'glob' | 'name';

export type OptionName = Exclude<keyof Assertion, 'kind' | 'pattern' | 'source'>;

export type OptionForm =
  /** A list. It may be repeated, and accumulates. */
  | { form: 'globs' }
  | { form: 'choice'; choices: readonly string[] }
  /** `code` is taken as written; `prose` may wrap over lines. */
  | { form: 'code' | 'prose' };

export interface KindForm {
  pattern: PatternForm;
  options: readonly OptionName[];
}

/** In the order that a Policy lists them. */
export const OPTIONS: Readonly<Record<OptionName, OptionForm>> = {
  in: { form: 'globs' },
  except: { form: 'globs' },
  verdict: { form: 'choice', choices: ['warn', 'review', 'block'] },
  fix: { form: 'code' },
  message: { form: 'prose' },
};

const EVERY_KIND: readonly OptionName[] = ['in', 'except', 'verdict', 'message'];

export const KINDS: Readonly<Record<AssertionKind, KindForm>> = {
  'no-delete': { pattern: 'text', options: EVERY_KIND },
  'forbid-add': { pattern: 'text', options: [...EVERY_KIND, 'fix'] },
  'forbid-path': { pattern: 'glob', options: EVERY_KIND },
  'forbid-call': { pattern: 'name', options: [...EVERY_KIND, 'fix'] },
  'no-negate': { pattern: 'name', options: EVERY_KIND },
};

export const KIND_NAMES: readonly AssertionKind[] = Object.keys(KINDS).filter(isKind);
export const OPTION_NAMES: readonly OptionName[] = Object.keys(OPTIONS).filter(isOption);

export function isKind(name: string): name is AssertionKind {
  return Object.hasOwn(KINDS, name);
}

export function isOption(name: string): name is OptionName {
  return Object.hasOwn(OPTIONS, name);
}
