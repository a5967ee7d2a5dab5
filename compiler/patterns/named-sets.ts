import type { Scope } from '../policy.js';

export const TESTS = '@tests';
export const MODULE = '@module';

/** Where each language keeps its tests. Rust also has them inside source files, which the kernel sees to. */
const TEST_FILES = [
  '**/{test,tests,__tests__,__mocks__,spec,e2e,testdata}/**',
  '**/*.{test,spec}.*',
  '**/*.cy.{js,jsx,ts,tsx}',
  '**/*_test.{go,py,rs,rb,dart,exs}',
  '**/*_spec.rb',
  '**/{test_*,tests,conftest}.py',
  '**/tests.rs',
  '**/*{Test,Tests,TestCase}.{java,kt,scala,groovy,cs,swift,php}',
  '**/src/{androidTest,integrationTest,testFixtures}/**',
];

/** A list of globs with `@tests` and `@module` written out. */
export function expandNamedSets(globs: readonly string[], scope: Scope): string[] {
  return globs.flatMap((glob) => {
    if (glob === MODULE) return scope.paths.map((path) => path.glob);
    return glob === TESTS ? TEST_FILES : [glob];
  });
}
