import { describeValue } from '@kinema/ecs-core';
import jsep from 'jsep';

/** What an expression can ask for. */
export interface Scope {
  readonly rank: number;
  random(): number;
  /** Counting from 1. */
  parameter(index: number): number;
}

export type Expression = (scope: Scope) => number;

const MAX_LENGTH = 4096;

function compile(node: jsep.Expression): Expression {
  const { type, value, name, operator, argument, left, right } = node;
  if (type === 'Literal' && typeof value === 'number') return () => value;
  if (type === 'Identifier') {
    if (name === '$rank') return (scope) => scope.rank;
    if (name === '$rand') return (scope) => scope.random();
    const index = Number(/^\$([1-9]\d*)$/.exec(name as string)?.[1]);
    if (index) return (scope) => scope.parameter(index);
    throw new Error(`${describeValue(name)} is none of $rank, $rand, $1, $2…`);
  }
  if (type === 'UnaryExpression' && (operator === '-' || operator === '+')) {
    const inner = compile(argument as jsep.Expression);
    return operator === '+' ? inner : (scope) => -inner(scope);
  }
  if (type !== 'BinaryExpression' || !'+-*/%'.includes(operator as string))
    throw new Error('it must be one sum of numbers, with + - * / % and brackets');
  // Nothing is folded or reordered: results get truncated, so the last bit matters.
  const [a, b] = [compile(left as jsep.Expression), compile(right as jsep.Expression)];
  if (operator === '+') return (scope) => a(scope) + b(scope);
  if (operator === '-') return (scope) => a(scope) - b(scope);
  if (operator === '*') return (scope) => a(scope) * b(scope);
  return operator === '/' ? (scope) => a(scope) / b(scope) : (scope) => a(scope) % b(scope);
}

/** Compiles an expression to closures, or returns what is wrong with it. */
export function compileExpression(text: string): Expression | string {
  if (text.trim().length > MAX_LENGTH) return `it is longer than the limit of ${MAX_LENGTH} characters`;
  try {
    return compile(jsep(text));
  } catch (error) {
    return (error as Error).message;
  }
}
