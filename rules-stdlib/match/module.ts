// Whether an import is of the module that a rule names.

import { SLASH } from '../bytes/characters';
import { Slice } from '../bytes/slice';
import { Site } from '../change/facts';
import { Header, ModuleForm, RuleFlag, RuleKind } from '../layout';
import { SiteFlag } from '../message-layout';
import { findAtoms } from '../search/index';
import { matchesWhole } from '../search/program';
import { addTriggered } from '../search/triggers';
import { field, header } from '../tables';
import { Rule } from './rule';

/** The imports that the rule counts, in source order. */
export function countedImports(imports: Site[], rule: Rule): Site[] {
  const counted: Site[] = [];
  let countedTo = 0;
  for (let index = 0; index < imports.length; index++) {
    const site = imports[index];
    // `from a import b, c` imports `a` once, however many names it takes.
    if (site.span.start < countedTo || isLeftOut(site, rule)) continue;
    if (site.is(SiteFlag.HasCover) && namesModule(site, rule)) countedTo = site.cover.end;
    counted.push(site);
  }
  return counted;
}

function isLeftOut(site: Site, rule: Rule): bool {
  return site.is(SiteFlag.TypeOnly) && rule.has(RuleFlag.SkipsTypeImports);
}

/** As it is written, or as it is resolved. */
export function namesModule(site: Site, rule: Rule): bool {
  for (let index = 0; index < site.names.length; index++) {
    if (matchesWhole(field(rule.pattern, site.module), site.names[index])) return true;
  }
  for (let index = 0; index < site.resolved.length; index++) {
    const name = site.resolved[index];
    const isPath = name.at(0) === SLASH;
    if (
      isPath ? namesFile(name.cut(1, name.length), rule) : matchesWhole(field(rule.pattern, ModuleForm.Package), name)
    )
      return true;
  }
  return false;
}

export function namesFile(path: Slice, rule: Rule): bool {
  return matchesWhole(field(rule.pattern, ModuleForm.Resolved), path);
}

/** The rules of `forbid-import` that an import might match, given the words of all its names. */
export function importRulesFor(words: Slice): i32[] {
  const triggered = new Set<i32>();
  const index = header(Header.PathIndex);
  if (words.length > 0) addTriggered(index, findAtoms(index, words), triggered);
  return triggered.values().filter((rule) => new Rule(rule).kind === RuleKind.ForbidImport);
}
