import type { FormulaStep } from '../../../grammars/facts.js';

export function operandsOf(formula: FormulaStep[]): string[] {
  return [...new Set(formula.flatMap((step) => (typeof step === 'string' ? [] : step.operand)))].sort();
}

/** One digit for each way to set the operands, taken in sorted order. */
export function truthTable(formula: FormulaStep[]): string {
  const operands = operandsOf(formula);
  const valueAt = (row: number): number => {
    const stack: number[] = [];
    const pop = (): number => stack.pop() ?? 0;
    for (const step of formula) {
      if (step === 'not') stack.push(1 - pop());
      else if (step === 'and') stack.push(pop() & pop());
      else if (step === 'or') stack.push(pop() | pop());
      else stack.push((row >> operands.indexOf(step.operand)) & 1);
    }
    return pop();
  };
  return Array.from({ length: 2 ** operands.length }, (_, row) => valueAt(row)).join('');
}
