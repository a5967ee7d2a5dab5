import { Op } from '../../rules-stdlib/layout.js';
import type { Expression } from '../patterns/expression.js';

/** Thompson's construction, as instructions for `rules-stdlib/search/program.ts`. */
export function assemble(expression: Expression): number[] {
  const code: number[] = [];
  emit(expression, code);
  code.push(Op.Accept);
  return code;
}

function emit(expression: Expression, code: number[]): void {
  switch (expression.type) {
    case 'set': {
      const [only, ...others] = expression.ranges;
      if (only && others.length === 0 && only[0] === only[1]) code.push(instruction(Op.CodePoint, only[0]));
      else code.push(instruction(Op.Ranges, expression.ranges.length), ...expression.ranges.flat());
      return;
    }
    case 'sequence':
      for (const part of expression.parts) emit(part, code);
      return;
    case 'choice': {
      const exits: number[] = [];
      for (const option of expression.options.slice(0, -1)) {
        const fork = code.push(0) - 1;
        emit(option, code);
        exits.push(code.push(0) - 1);
        code[fork] = instruction(Op.Fork, code.length);
      }
      for (const last of expression.options.slice(-1)) emit(last, code);
      for (const exit of exits) code[exit] = instruction(Op.Jump, code.length);
      return;
    }
    case 'repeat': {
      const fork = code.push(0) - 1;
      emit(expression.body, code);
      code.push(instruction(Op.Jump, fork));
      code[fork] = instruction(Op.Fork, code.length);
    }
  }
}

function instruction(op: Op, operand: number): number {
  return op | (operand << 8);
}
