import type { Fault } from '@kinema/ecs-core';
import { element } from '../../ui/controls';
import { inPattern } from '../model/patterns';
import type { Problem } from '../run/protocol';

const MOST_SHOWN = 20;

const wordsOf = ({ path, message }: Fault): string => `${path} ${message}`.trim();

/** The first few faults of a file, a line for each. */
export const faultLines = (faults: readonly Fault[]): string[] =>
  faults
    .slice(0, 5)
    .map((fault) => `${fault.file ?? 'The file'}:${fault.line ?? 1}:${fault.column ?? 1} ${wordsOf(fault)}`);

/** The faults of the text, each a button that goes to its line. */
export const problemList = (problems: readonly Problem[], goTo: (problem: Problem) => void): HTMLElement[] =>
  problems.slice(0, MOST_SHOWN).map((problem) => {
    const inner = inPattern(problem);
    return element(
      'button',
      { type: 'button', className: problem.severity, onclick: () => goTo(problem) },
      `Line ${(inner ?? problem).line ?? 1}${inner ? ` of ${inner.pattern}.xml` : ''}: ${wordsOf(inner ?? problem)}`,
    );
  });
