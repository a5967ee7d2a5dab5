// Proposes `forbid-import` rules: a folder that its neighbours import and that never imports them back, and a front
// layer that leaves the data layer to the one between.

import { posix } from 'node:path';
import type { SourceFiles } from '../../grammars/flow/language.js';
import {
  type Candidate,
  choiceOf,
  foldersAbove,
  grouped,
  isPlain,
  LEAST_SITES,
  type Rule,
  type Site,
} from './candidate.js';
import { importExample } from './examples.js';

export interface Import {
  from: string;
  /** A file, or a module from outside the project. */
  to: string;
  isOutside?: boolean;
}

const FRONT = /^(?:controllers?|handlers?|components|ui)$/;
const DATA = /^(?:mappers?|daos?|repositor(?:y|ies)|db|database)$/;
/** Deeper folders are parts of one layer. */
const DEEPEST_LAYER = 2;
/** These build tools refuse a cycle by themselves. */
const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts'];

export function importsAmong(sources: SourceFiles, paths: readonly string[]): Import[] {
  const own = new Set(paths);
  return paths.flatMap((from) =>
    (sources.outlines.get(from)?.imports ?? []).flatMap((specifier): Import[] => {
      const files = sources.resolve(from, specifier);
      if (files.length === 0) return [{ from, to: specifier, isOutside: true }];
      return files
        .filter((to) => own.has(to))
        .slice(0, 1)
        .map((to) => ({ from, to }));
    }),
  );
}

export function wholeFile(path: string): Site {
  return { path, line: 1, endLine: Number.POSITIVE_INFINITY };
}

export function layerCandidates(
  every: readonly Import[],
  paths: readonly string[],
  all: ReadonlySet<string>,
): Candidate[] {
  const imports = every.filter(({ isOutside }) => !isOutside);
  const depthOf = depthFinder(paths);
  const isBuiltApart = (folder: string): boolean => BUILD_FILES.some((name) => all.has(`${folder}/${name}`));
  const layerings = [
    ...skippedLayers(paths, imports),
    ...lowerLayers(imports, paths, depthOf).filter(({ layer }) => !isBuiltApart(layer)),
  ];
  // Folders that keep away from the same others are one rule.
  return [...grouped(layerings, ({ others }) => [`${others}`]).values()].flatMap((group): Candidate[] => {
    const [layers, others] = [group.map(({ layer }) => layer), group[0]?.others ?? []];
    const files = paths.filter((path) => layers.some((layer) => isIn(layer, path)));
    const target = paths.find((path) => others.some((other) => isIn(other, path)));
    if (!files[0] || !target || files.length < LEAST_SITES) return [];
    const evidence = group.reduce((sum, each) => sum + each.evidence, 0);
    const sites = files.map(wholeFile);
    const rule: Rule = {
      kind: 'forbid-import',
      pattern: `${posix.join(posix.dirname(others[0] ?? ''), choiceOf(others.map((other) => posix.basename(other))))}/**`,
      options: { in: layers.map((layer) => `${layer}/**`) },
      sites,
      example: importExample(files[0], target),
    };
    // Most files would not import the others anyway, so a file says less than a guarded call does.
    const isInner = depthOf(posix.dirname(layers[0] ?? '')) >= DEEPEST_LAYER;
    const weight = (group[0]?.isSkip ? 0.8 : isInner ? 0.4 : 0.55) * Math.min(1, evidence / files.length) ** 0.25;
    const [subjects, objects] = [layers.map((layer) => `${layer}/`), others.map((other) => `${other}/`)];
    return [{ form: 'layer', subjects, objects, weight, kept: sites, rules: [rule] }];
  });
}

interface Layering {
  layer: string;
  /** They share a parent. */
  others: string[];
  /** How many files import in the usual way. */
  evidence: number;
  /** The others are below it, behind a layer between. */
  isSkip?: boolean;
}

function lowerLayers(
  imports: readonly Import[],
  paths: readonly string[],
  depthOf: (folder: string) => number,
): Layering[] {
  const arrows = grouped(imports, ({ from, to }) => partingOf(from, to, depthOf));
  const usual = [...arrows].flatMap(([arrow, group]) => {
    const [upper = '', lower = ''] = arrow.split(' ');
    const [forward, backward] = [importers(group), importers(arrows.get(`${lower} ${upper}`) ?? [])];
    const isCycle = group[0]?.from.endsWith('.go') && [upper, lower].every((folder) => isPackage(folder, paths));
    return isOneWay(forward, backward) && !isCycle ? [{ upper, lower, forward }] : [];
  });
  return Array.from(
    grouped(usual, ({ lower }) => [lower]),
    ([layer, group]) => ({
      layer,
      others: group.map(({ upper }) => upper).sort(),
      evidence: group.reduce((sum, { forward }) => sum + forward, 0),
    }),
  );
}

/** More than a slip or two the other way is a design, unless it is very few among very many. */
function isOneWay(forward: number, backward: number): boolean {
  return forward >= LEAST_SITES && backward <= Math.min(forward * 0.1, Math.max(2, forward * 0.02));
}

/** Go refuses a cycle between two packages by itself. */
function isPackage(folder: string, paths: readonly string[]): boolean {
  return paths.every((path) => !isIn(folder, path) || posix.dirname(path) === folder);
}

function skippedLayers(paths: readonly string[], imports: readonly Import[]): Layering[] {
  const names = [...new Set(paths.flatMap((path) => path.split('/').slice(0, -1)))].sort();
  const folders = (form: RegExp): string[] => names.filter((name) => form.test(name)).map((name) => `**/${name}`);
  return folders(FRONT).flatMap((layer) => {
    const skipped = folders(DATA).flatMap((other) => {
      const inward = imports.filter(({ from, to }) => isIn(other, to) && !isIn(other, from));
      const direct = importers(inward.filter(({ from }) => isIn(layer, from)));
      const evidence = importers(inward) - direct;
      return isOneWay(evidence, direct) ? [{ other, evidence }] : [];
    });
    const evidence = skipped.reduce((sum, each) => sum + each.evidence, 0);
    return skipped[0] ? [{ layer, others: skipped.map(({ other }) => other), evidence, isSkip: true }] : [];
  });
}

/** How many folders above this one divide the code. One such as `src`, with all of it in one place, does not. */
function depthFinder(paths: readonly string[]): (folder: string) => number {
  const sizes = grouped(paths, foldersAbove);
  const parts = grouped(sizes, ([folder, { length }]) =>
    folder && length >= LEAST_SITES ? foldersAbove(folder).slice(-1) : [],
  );
  return (folder) => (folder ? foldersAbove(folder).filter((each) => parts.get(each)?.[1]).length : 0);
}

/** The two neighbouring folders in which the paths part, with a space between. */
function partingOf(from: string, to: string, depthOf: (folder: string) => number): string[] {
  const [left, right] = [from.split('/').slice(0, -1), to.split('/').slice(0, -1)];
  const at = left.findIndex((name, index) => name !== right[index]);
  if (at < 0 || at >= right.length) return [];
  const folders = [left.slice(0, at + 1), right.slice(0, at + 1)];
  if (!folders.flat().every(isPlain)) return [];
  // A Java package opens with folders that say nothing, and each module repeats the same layers.
  const java = left.slice(0, at).indexOf('java');
  if (java >= 0) return at - java - 3 < DEEPEST_LAYER ? [`**/${left[at]} **/${right[at]}`] : [];
  return depthOf(left.slice(0, at).join('/')) <= DEEPEST_LAYER
    ? [folders.map((folder) => folder.join('/')).join(' ')]
    : [];
}

function importers(imports: readonly Import[]): number {
  return new Set(imports.map(({ from }) => from)).size;
}

function isIn(folder: string, path: string): boolean {
  return folder.startsWith('**/') ? `/${path}`.includes(`${folder.slice(2)}/`) : path.startsWith(`${folder}/`);
}
