import type { Fault } from '@kinema/ecs-core';
import { element } from '../ui/controls';
import type { Handle } from './handles';
import type { Frame, Problem } from './protocol';

const MOST_SHOWN = 20;

const wordsOf = ({ path, message }: Fault): string => `${path} ${message}`.trim();

/** The first few faults of a file, a line for each. */
export const faultLines = (faults: readonly Fault[]): string[] =>
  faults
    .slice(0, 5)
    .map((fault) => `${fault.file ?? 'The file'}:${fault.line ?? 1}:${fault.column ?? 1} ${wordsOf(fault)}`);

/** The faults of the text, each a button that goes to its line. */
export const problemList = (problems: readonly Problem[], goTo: (problem: Problem) => void): HTMLElement[] =>
  problems
    .slice(0, MOST_SHOWN)
    .map((problem) =>
      element(
        'button',
        { type: 'button', className: problem.severity, onclick: () => goTo(problem) },
        `Line ${problem.line ?? 1}: ${wordsOf(problem)}`,
      ),
    );

/** What is selected: an entity's components, and a point's place in the data. */
export function inspection(description: Frame['description'], handle: Handle | undefined): HTMLElement[] {
  const rows: [string, string][] = [
    ...(handle ? [['Point', `${handle.key} at ${handle.x}, ${handle.y}`] as [string, string]] : []),
    ...(description?.components ?? []),
  ];
  if (rows.length === 0 && !description) {
    return [
      element(
        'p',
        {},
        'Click an entity to see its components. Drag a handle to move it, and double-click a line to add a point. Drag the background to pan, and scroll or pinch to zoom.',
      ),
    ];
  }
  return [
    element('h2', {}, description?.title ?? ''),
    element('dl', {}, ...rows.flatMap(([name, text]) => [element('dt', {}, name), element('dd', {}, text)])),
  ];
}
