import type { FormulaStep, Query, Site, Span } from '../facts.js';
import { Canonicalizer } from '../semantic/canonical.js';
import type { ParsedFile } from '../semantic/index.js';
import { BINARY, effectOn, isNot, operatorOf } from '../semantic/negation.js';
import { isName, unwrapped } from '../semantic/paths.js';
import { type Call, lookup, type Syntax } from '../semantic/syntax.js';
import { countBefore, overlapsAny } from '../spans.js';
import { conditionsInText } from '../text/conditions.js';
import { dialectOf } from '../text/dialect.js';
import { addNames, type Connection, comparison, postfix, type SpelledUse } from '../text/formula.js';
import { spellingInText } from '../text/names.js';
import { type Node, types } from '../tree/node.js';
import { UseReader } from './use.js';

const COMPARISONS = types('== === != !== < <= > >= in instanceof');
const SIMPLE = types(`identifier comparison_operator instanceof_expression subscript subscript_expression
  index_expression array_access is_pattern_expression is_expression in_expression`);
const RETURNS = types('return_statement return_expression if_clause arrow_expression_clause function_body');
const VARIABLES = types('identifier name');
const NOT_VARIABLES = types('pair keyed_element keyword_argument augmented_assignment_expression');
const LAMBDAS = types('arrow_function lambda lambda_expression closure_expression');

export function conditionSites(file: ParsedFile, spans: readonly Span[], { depth }: Query): Site[] {
  let sites = conditionsOverlapping(file, spans);
  if (depth && sites.length > 0) sites = withOthersOfOwners(file, sites);
  if (!addNames(sites, usesAt(file, spans))) file.overrun = true;
  return sites.sort((a, b) => a.span.start - b.span.start);
}

function withOthersOfOwners(file: ParsedFile, sites: readonly Site[]): Site[] {
  const owners = new Set(sites.map(({ owner }) => owner));
  const spans = [...owners].flatMap((owner) => file.owners.listed[owner]?.span ?? []).sort((a, b) => a.start - b.start);
  return conditionsOverlapping(file, spans).filter(({ owner }) => owners.has(owner));
}

function conditionsOverlapping(file: ParsedFile, spans: readonly Span[]): Site[] {
  const { syntax } = file;
  const canonicalizer = new Canonicalizer(syntax);
  const read = (node: Node): Connection<Node | string> | string => {
    const connection = connectionOf(syntax, node);
    if (connection) return connection;
    const [left, right, third] = BINARY.has(node.type) ? node.parts : [];
    const compared =
      left && right && !third && comparison(canonicalizer.textOf(left), operatorOf(node), canonicalizer.textOf(right));
    return compared || canonicalizer.textOf(node);
  };
  const sites: Site[] = [];
  const wanted = overlapsAny(spans);
  const dialect = syntax.tokens && dialectOf(file.lines.syntax);
  const inner = new Set<Node>();
  for (const node of file.nodesOverlapping(spans)) {
    if (dialect && node.type === 'token_tree' && node.parent?.type === 'macro_invocation') {
      const role = /assert$/.test(node.parent.field('macro')?.text ?? '') ? 'test' : 'none';
      const range = { start: node.start + 1, end: node.end - 1 };
      for (const { span, formula } of conditionsInText(file.lines, dialect, range, wanted, role).conditions) {
        sites.push({ ...file.site(span), formula });
      }
    }
    const connection = connectionOf(syntax, node);
    if (syntax.parentheses.has(node.type) && !inner.has(node)) continue;
    for (const operand of connection?.operands ?? []) inner.add(operand);
    if (inner.has(node) || node.type === '') continue;
    const taker = callTaking(syntax, node);
    if (!connection && !((taker || isJudged(syntax, node)) && isSimple(syntax, node))) continue;
    const formula = postfix<Node | string>(node, (part) => (typeof part === 'string' ? part : read(part)));
    const site = file.site(node.span, node);
    sites.push(
      taker
        ? { ...site, formula: passedTo(syntax, taker, formula) }
        : { ...site, formula, ...assignmentOf(file, node) },
    );
  }
  return sites;
}

/** The variable whose whole value this is. A key of an object is none, and `a &&= b` assigns more than `b`. */
function assignmentOf(file: ParsedFile, expression: Node): Pick<Site, 'variable' | 'covers'> {
  const { syntax } = file;
  const node = outermostGroup(syntax, expression);
  const parent = node.parent?.type === 'expression_list' ? node.parent.parent : node.parent;
  if (!parent || NOT_VARIABLES.has(parent.type)) return {};
  const written = lookup(syntax.assignments, parent)?.find(({ value }) => value === node)?.target;
  const target = written && unwrapped(syntax, written);
  if (!target || !VARIABLES.has(target.type)) return {};

  let block = parent;
  while (block.parent && !syntax.blocks.has(block.type) && !syntax.compoundStatements.has(block.type)) {
    block = block.parent;
  }
  const reader = new UseReader(file);
  const mentions = file.source.find(target.text);
  let { end } = block;
  for (let at = countBefore(mentions, node.end); (mentions[at]?.start ?? end) < end; at++) {
    const name = file.nameAt(mentions[at]?.start ?? 0);
    const isWrite =
      VARIABLES.has(name.type) && name.parent?.type !== 'keyword_argument' && reader.isWritten(name, name);
    // The new value may still read the old one.
    if (isWrite) end = Math.min(end, outermostGroup(syntax, name).parent?.end ?? end);
  }
  return { variable: target.text, covers: { start: node.end, end } };
}

function callTaking(syntax: Syntax, argument: Node): Call | undefined {
  const list = outermostGroup(syntax, argument).parent;
  const call = lookup(syntax.calls, list?.parent);
  return call?.arguments === list && !syntax.tokens?.holds(argument) ? call : undefined;
}

/** A lone argument need not be a boolean, so `log(user)` must not pair with `if (!user)`: it takes its callee's name. */
function passedTo(syntax: Syntax, { callee }: Call, formula: FormulaStep[]): FormulaStep[] {
  const [first, ...rest] = formula;
  if (typeof first !== 'object' || rest.some((step) => step !== 'not')) return formula;
  const reference = unwrapped(syntax, callee);
  const name = lookup(syntax.members, reference)?.name ?? reference;
  return [{ operand: `${isName(name) ? name.text : ''}(${first.operand})` }, ...rest];
}

function outermostGroup(syntax: Syntax, expression: Node): Node {
  let node = expression;
  while (node.parent && syntax.parentheses.has(node.parent.type)) node = node.parent;
  return node;
}

function usesAt(file: ParsedFile, spans: readonly Span[]): SpelledUse[] {
  const reader = new UseReader(file);
  return spans.flatMap((span) => {
    const name = file.nameAt(span.start);
    const inMacro = file.syntax.tokens?.holds(name) && file.regionOf(name) === 'code';
    const segments = inMacro ? spellingInText(file.lines, span) : reader.readAt(name)?.segments;
    return segments?.at(-1) === file.source.slice(span) ? { start: span.start, segments } : [];
  });
}

function connectionOf(syntax: Syntax, node: Node): Connection<Node> | undefined {
  const { type } = node;
  if (syntax.parentheses.has(type))
    return node.parts.length === 1 ? { operator: 'same', operands: node.parts } : undefined;
  if (type === 'let_chain') return { operator: 'and', operands: node.parts };
  if (isNot(node)) {
    return node.parts.length === 1 ? { operator: 'not', operands: node.parts } : undefined;
  }
  if (!BINARY.has(type) || node.parts.length !== 2) return undefined;
  const operator = operatorOf(node);
  if (operator === '&&' || operator === 'and') return { operator: 'and', operands: node.parts };
  if (operator === '||' || operator === 'or') return { operator: 'or', operands: node.parts };
  for (const operand of syntax.logicalOperators.includes(operator) ? [] : node.parts) {
    const effect = effectOn(syntax, node, operand);
    if (effect) return { operator: effect === 'negates' ? 'not' : 'same', operands: [operand] };
  }
  return undefined;
}

function isSimple(syntax: Syntax, written: Node): boolean {
  if (written.type === 'assignment_expression') return false;
  const node = unwrapped(syntax, written);
  if (node.type === 'binary_expression') return COMPARISONS.has(operatorOf(node));
  return SIMPLE.has(node.type) || node.type in syntax.members || node.type in syntax.calls;
}

/** It is tested, returned or assigned. */
function isJudged(syntax: Syntax, expression: Node): boolean {
  const node = outermostGroup(syntax, expression);
  const parent = node.parent?.type === 'expression_list' ? node.parent.parent : node.parent;
  if (!parent) return false;
  const { type, parts } = parent;
  if (RETURNS.has(type) || (parent.field('condition') === node && !type.startsWith('switch'))) return true;
  if (LAMBDAS.has(type)) return parent.field('body') === node;
  if (type === 'jsx_expression') return parent.parent?.type === 'jsx_attribute';
  if (type === 'keyword_argument') return parent.field('value') === node;
  if (type === 'assert_statement') return parts[0] === node;
  if (type === 'conditional_expression') return parts[1] === node;
  // Go's `for ok {`, and a case of its `switch {`.
  if (type === 'for_statement') return parts.length === 2 && parts[0] === node;
  if (type === 'expression_case') return node.parent !== parent && !parent.parent?.field('value');
  // Rust's blocks and arms have the value of their last expression.
  if (type === 'block' || type === 'match_arm') return syntax.tokens !== undefined && parts.at(-1) === node;
  if (!(type in syntax.assignments)) return false;
  if (node.parent !== parent) return (parent.field('right') ?? parent.field('value')) === node.parent;
  return lookup(syntax.assignments, parent)?.some(({ value }) => value === node) ?? false;
}
