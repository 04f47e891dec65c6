import type { Fault } from '@kinema/ecs-core';
import { printable } from './output';

export interface Problem extends Fault {
  severity: 'error' | 'warning';
}

/** Characters shown on each side of the place. A minified file is one very long line. */
const REACH = 60;

/** Each problem, with the line that it is on and a mark under its place. */
export function describeProblems(problems: readonly Problem[], text = ''): string {
  const lines =
    problems.length > 0 ? text.split(/\r\n?|\n/, Math.max(...problems.map(({ line = 1 }) => line))) : [];
  const describe = ({ file, line = 1, column = 1, severity, path, message }: Problem): string => {
    const from = Math.max(column - 1 - REACH, 0);
    const excerpt = lines[line - 1]?.slice(from, column - 1 + REACH);
    const frame = excerpt
      ? `  ${line} | ${excerpt}\n  ${' '.repeat(String(line).length)} | ${' '.repeat(column - 1 - from)}^\n`
      : '';
    return `${file}:${line}:${column} ${severity}: ${path ? `${path} ` : ''}${message}\n${frame}`;
  };
  return printable(problems.map(describe).join(''));
}
