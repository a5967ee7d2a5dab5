import { expect, test } from 'vitest';
import { checkQuery, parseCodePattern } from '../../grammars/parser.js';
import { bindingsOf } from '../reference/evaluator/shapes.js';
import { assets, survey } from './ask.js';

const GRAMMARS: Record<string, string> = {
  ts: 'typescript',
  tsx: 'tsx',
  js: 'javascript',
  py: 'python',
  java: 'java',
  go: 'go',
  rs: 'rust',
  cs: 'c_sharp',
};

test.each([
  ['ts', '$X as any', '(f(1, 2)) as /* c */ any', 'a as unknown'],
  ['ts', 'catch ($E) {}', 'try {} catch (e) { /* c */ }', 'try {} catch (e) { log(e) }'],
  ['ts', 'if ($C) { $$$ }', 'if (a) { b(); c() }', 'if (a) {} else {}'],
  ['ts', 'if ($C) { $$$ return $X }', 'if (a) { b(); return c; }', 'if (a) { b() }'],
  ['ts', "f('a', { $$$, b: 1.0, $$$REST })", 'f("a", { c, "b": 1, })', 'f("b", { b: 1 })'],
  ['ts', 'secure: false', 'x = { secure: false }', 'x = { secure: true }'],
  ['ts', '($A) => $_', 'x = a => 1', 'x = (a, b) => 1'],
  ['ts', 'new Date($$$)', 'new Date', 'Date()'],
  ['ts', 'class $A extends B { $$$ }', 'class C extends B { a() {} }', 'class C {}'],
  ['ts', 'switch ($X) { $$$ }', 'switch (a) { case 1: }', 'x = { switch(a) {} }'],
  ['cs', 'Create("MD5")', 'Create(@"MD5");', 'Create(@"SHA256");'],
  ['ts', 'any', 'let a: any', 'let a: "any"'],
  ['py', 'shell=True', 'run(a, shell=True)', 'run(a, shell=False)'],
  ['ts', 'debugger', 'debugger;', '"debugger"'],
  ['js', 'q(`$$$`)', 'q(`a${b}`)', 'q("a")'],
  ['js', 'q("$X")', "q('a')", 'q(a)'],
  ['js', '$A == $B', 'a == b', 'a === b'],
  ['tsx', '<div dangerouslySetInnerHTML={$X} />', '<div\n dangerouslySetInnerHTML={{ a }}/>', '<div a={b} />'],
  ['tsx', '<a $$$>$$$</a>', '<a b="c">d {e}</a>', '<b></b>'],
  ['py', 'requests.get($$$, verify=False)', 'requests.get(u, t=3, verify=False)', 'requests.get(u, verify=True)'],
  ['py', 'except: pass', 'try: a\nexcept:\n  pass', 'try: a\nexcept E:\n  pass'],
  ['py', 'def $F($$$, $A=[]): $$$', 'def f(a, b=[]):\n  c\n  d', 'def f(b=()): pass'],
  ['py', '{$$$, "a": 1}', 'x = {"b": 2, \'a\': 1}', 'x = {"a": 2}'],
  ['java', 'catch ($E) {}', 'try {} catch (A | B e) {}', 'try {} catch (A e) { f(); }'],
  ['java', 'void $F($$$) { $$$ }', 'class A { void f(int a) { g(); } }', 'class A { int f() {} }'],
  ['java', '$X.printStackTrace()', 'e.a().printStackTrace();', 'e.printStackTrace(w);'],
  ['java', 'return null', 'return null;', 'return a;'],
  ['go', 'fmt.Println($$$)', 'func f() { fmt.Println(a) }', 'func f() { log.Println(a) }'],
  ['go', 'if $C { $$$ }', 'func f() { if a {} }', 'func f() { for a {} }'],
  ['go', 'func init() { $$$ }', 'func init() {\na()\nb()\n}', 'func f() {}'],
  ['rs', '$X.unwrap()', 'fn f() { a().unwrap(); }', 'fn f() { a.unwrap_or(1); }'],
  ['rs', 'unsafe { $$$ }', 'fn f() { unsafe { a(); b } }', 'fn f() { { a } }'],
  ['rs', 'panic!($$$)', 'fn f() { panic!("a", b) }', 'fn f() { panic("a") }'],
  ['rs', 'impl Drop for $T { $$$ }', 'impl Drop for A { fn a() {} }', 'impl A {}'],
  ['ts', 'a.b.c(d)', '(a as A)?.b!.c?.<T>(d satisfies E)', 'a.b.c(d, e)'],
  ['ts', 'a?.b', 'a?.b', 'a.b'],
  ['ts', 'f<any>($X!)', 'f<any>(a!)', 'f(a!); f<any>(a)'],
  ['ts', 'a[0]', 'a?.[0]', 'a[1]'],
  ['js', 'a.b()', 'a?.b?.()', 'a.c?.()'],
  ['ts', '$A === $A', 'a! === (a as B)', 'a! === b'],
  ['ts', 'function $F(a, b = 1) { $$$ }', 'async function f<T>(a?: T, b: B = 1): R {}', 'function f(a = 1, b = 1) {}'],
  ['ts', 'async function $F() {}', 'async function f() {}', 'function f() {}'],
  [
    'ts',
    'class $C { m() {} }',
    '@d abstract class A<T> implements B { @e private static m(): R {} }',
    'class A extends B { m() {} }',
  ],
  ['ts', 'const $X = new Map()', 'const a: M = new Map<K, V>()', 'let a = new Map()'],
  ['ts', 'f({ $$$, secure: false })', 'f({ secure: false, a } as const)', 'f({ a: { secure: false } })'],
  ['tsx', '<a $$$ target="_blank" />', '<a target="_blank" b />', '<a b="_blank" />'],
  ['py', 'get($$$, verify=False)', 'get(u, verify=False, t=3, **k)', 'get(u, f(verify=False))'],
  ['py', 'get($U, a=1, b=2)', 'get(u, b=2, a=1)', 'get(u, b=2, a=1, c=3)'],
  ['py', 'def $F(a, $B=[]): $$$', 'async def f[T](a: T, b: list = []) -> R: pass', 'def f(a, b: list = ()): pass'],
  ['py', 'DEBUG = True', 'DEBUG: bool = True', 'DEBUG: bool'],
  [
    'java',
    '@A public $T $M() { $$$ }',
    'class C { public @B static @A <T> T f() throws E {} }',
    'class C { @A T f() {} }',
  ],
  [
    'java',
    'void $M(String $P) { $$$ }',
    'class C { private void f(final String p) {} }',
    'class C { int f(String p) {} }',
  ],
  ['java', 'new Vector(a.f())', 'Object v = new Vector<>((B) a.<T>f());', 'Object v = new List<Vector>(a.f());'],
  ['go', 'get[any]($$$)', 'func f() { get[any](a, b) }', 'func f() { get(a); get[int](a) }'],
  ['go', 'c.Get[m.User]($X)', 'func f() { c.Get[m.User](a) }', 'func f() { c.Get[m.Team](a) }'],
  ['go', 'a.b.Get($$$)', 'func f() { a.(A).b.Get[*m.User](k) }', 'func f() { a.b.Get[0](k) }'],
  ['go', 'func $F() { $$$ }', 'func f[T any]() (T, error) {}', 'func f(a int) {}'],
  [
    'rs',
    'Vec::new($X.parse())',
    'fn f() { Vec::<u8>::new(a.parse::<u8>() as u8) }',
    'fn f() { Box::<Vec>::new(a.parse()) }',
  ],
  ['rs', 'unsafe fn $F() { $$$ }', 'pub async unsafe fn f<T>() -> T where T: A {}', 'pub async fn f() {}'],
])('%s: %s', async (ending, code, hit, miss) => {
  const pattern = await parseCodePattern(GRAMMARS[ending], code, assets);
  if ('problem' in pattern) throw new Error(pattern.problem);
  const count = async (source: string, path = `a.${ending}`) => {
    const { sites } = await survey(path, source, 'shape', { detail: pattern.type, depth: 20 });
    return sites.filter(({ shape }) => shape && bindingsOf(pattern.root, shape, {}).length > 0).length;
  };
  expect([await count(hit), await count(miss)]).toEqual([1, 0]);
  if (ending === 'ts') expect(await count(hit, 'a.tsx')).toBe(1);
  for (const word of pattern.words) expect(hit).toContain(word);
});

test.each([
  ['f(', 'does not parse'],
  ['', 'does not parse'],
  ['a(); b()', 'several statements'],
  ['$X', 'only a metavariable'],
  ['($$$)', 'only a metavariable'],
  [`f(${'a,'.repeat(200)}a)`, 'more than 200 nodes'],
])('the pattern %s is refused', async (code, problem) => {
  for (const grammar of Object.values(GRAMMARS)) {
    expect([grammar, await parseCodePattern(grammar, code, assets)]).toMatchObject([
      grammar,
      { problem: expect.stringContaining(problem) },
    ]);
  }
});

test('a shape is cut at its depth', async () => {
  const { sites } = await survey('a.ts', 'f(a)', 'shape', { detail: 'call_expression', depth: 1 });
  expect(sites[0].shape?.children).toMatchObject([{ label: "'f" }, { label: 'arguments', children: [] }]);
});

test.each([
  ['a.ts', '(non_null_expression) @a', ['a!']],
  ['a.ts', '(call_expression function: (_) @f arguments: (_) @hit (#match? @f "^g"))', ['(2)']],
  ['a.ts', '(jsx_element) @hit', []],
  ['a.scala', '(identifier) @hit', []],
])('in %s the query %s', async (path, detail, expected) => {
  const { sites } = await survey(path, '"邮"; a!.b; f(1); g(2)', 'query', { detail });
  expect(sites.map(({ text }) => text)).toEqual(expected);
});

test.each([
  ['(identifier) @hit', undefined],
  ['(identifier)', { problem: 'the query captures nothing' }],
  ['(identifier) @a (number)', { problem: 'the query captures nothing' }],
  ['(nonsense) @hit', { index: 1 }],
  ['((identifier) @a (#like? @a "b"))', { problem: '#like? is not a known predicate', index: 18 }],
  ['((identifier) @a (#match? @a "("))', { problem: expect.stringContaining('not valid') }],
])('checking the query %s', async (source, expected) => {
  expect({ found: await checkQuery('typescript', source, assets) }).toMatchObject({ found: expected });
});

test.each([
  ['a regex', `${'a'.repeat(64)}b`, '((identifier) @a (#match? @a "^(a+)+$"))'],
  ['a search', `[${'a,'.repeat(3000)}]`, '(array (_) @a (_) @b (_) @c)'],
])('%s that would not end is an overrun', { timeout: 30_000 }, async (_, source, detail) => {
  expect((await survey('a.js', source, 'query', { detail })).reading).toBe('overrun');
  expect((await survey('a.js', 'a', 'query', { detail: '(identifier) @a' })).sites).toHaveLength(1);
});

test.each([
  [32, 'parsed'],
  [33, 'overrun'],
])('code inside %i Rust macros is read as %s', async (levels, expected) => {
  const source = `fn f() { ${'m!('.repeat(levels)}a()${')'.repeat(levels)}; }`;
  const { reading, sites } = await survey('a.rs', source, 'shape', { detail: 'call_expression', depth: 1 });
  expect([reading, sites.map(({ text }) => text)]).toEqual([expected, expected === 'parsed' ? ['a()'] : []]);
});

test.each([
  ['(optional_chain) @hit', 0],
  ['(MISSING) @hit', 1],
])('%s finds an invented token only if it asks for one', async (detail, count) => {
  const { sites } = await survey('a.ts', 'if (half( {\n}\nlegacy(1);\n', 'query', { detail });
  expect(sites).toHaveLength(count);
});
