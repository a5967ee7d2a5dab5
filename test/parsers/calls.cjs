// The reference for JavaScript and TypeScript. compare.ts says what it prints.

const { readFileSync } = require('node:fs');

if (!process.env.TYPESCRIPT) throw new Error('set TYPESCRIPT to the folder of a 5.x `typescript` package');
const ts = require(process.env.TYPESCRIPT);

function bare(node) {
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken) return bare(node.right);
  const isWrapper = ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) || ts.isAsExpression(node);
  return isWrapper ? bare(node.expression) : node;
}

function nameOf(node) {
  if (ts.isPropertyAccessExpression(node)) return node.name;
  const isKeyword = ['ThisKeyword', 'SuperKeyword', 'ImportKeyword'].some((kind) => node.kind === ts.SyntaxKind[kind]);
  return ts.isIdentifier(node) || isKeyword ? node : undefined;
}

/** A function's name is sure where it is declared at the top level, or in a class that is. */
function ownerOf(node) {
  const { parent } = node;
  if (ts.isFunctionDeclaration(node) && node.name && ts.isSourceFile(parent)) return node.name.text;
  const name = ts.isConstructorDeclaration(node) ? 'constructor' : node.name?.text;
  return name && ts.isClassDeclaration(parent) && parent.name ? `${parent.name.text}.${name}` : '*';
}

for (const path of readFileSync(0, 'utf8').split('\n')) {
  const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  if (file.parseDiagnostics.length > 0) continue;
  const rows = [path];
  const pending = [[file, '*']];
  for (const [node, outer] of pending) {
    const isFunction = ts.isFunctionLike(node) && node.body;
    const mayNameFunction = ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node) || ts.isClassLike(node);
    const owner = isFunction ? ownerOf(node) : mayNameFunction && holdsFunction(node) ? '*' : outer;
    const written = ts.isCallExpression(node) || ts.isNewExpression(node) ? node.expression : node.tag;
    const callee = written && bare(written);
    const name = callee && nameOf(callee);
    if (name) {
      const receiver = callee === name ? '' : `${nameOf(bare(callee.expression))?.getText() ?? '*'}.`;
      rows.push(`${file.getLineAndCharacterOfPosition(name.end).line + 1}\t${receiver}${name.getText()}\t${owner}`);
    }
    ts.forEachChild(node, (child) => void pending.push([child, owner]));
  }
  console.log(rows.join('\n'));
}

function holdsFunction(node) {
  return ts.isFunctionLike(node) || ts.forEachChild(node, holdsFunction);
}
