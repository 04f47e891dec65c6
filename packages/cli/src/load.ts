import { KinemaError } from '@kinema/ecs-core';
import { asSceneData, type AsSceneOptions } from '@kinema/formats';
import { displayName, readText, loaderBeside } from './input';
import type { Problem } from './report';

const MOST_WARNINGS = 200;

export interface Loaded {
  text: string;
  problems: Problem[];
  /** The file as a scene, if it has no errors. */
  data?: Record<string, unknown>;
}

/** The readers' advice names their own options. */
const reworded = (message: string): string =>
  message.replace('{ plugins }', 'a --plugin module').replace('{ columns }', '--column');

export async function load(file: string, options: AsSceneOptions): Promise<Loaded> {
  const loaded: Loaded = { text: '', problems: [] };
  const { problems } = loaded;
  try {
    loaded.text = await readText(file);
    loaded.data = asSceneData(loaded.text, {
      ...options,
      file: displayName(file),
      loadFile: loaderBeside(file),
      onWarning: (warning) =>
        void (
          problems.length < MOST_WARNINGS &&
          problems.push({ severity: 'warning', ...warning, message: reworded(warning.message) })
        ),
    });
  } catch (error) {
    if (!(error instanceof KinemaError)) throw error;
    const faults = error.faults.length > 0 ? error.faults : [{ path: '', message: error.message }];
    for (const fault of faults) {
      const message = reworded(fault.message);
      problems.push({ severity: 'error', file: displayName(file), line: 1, column: 1, ...fault, message });
    }
  }
  problems.sort((a, b) => a.line! - b.line! || a.column! - b.column!);
  return loaded;
}
