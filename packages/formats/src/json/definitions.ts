import type { DataContext } from '@kinema/movement-core';
import { defineScript, type Script } from '@kinema/movement-script';
import { defineMachine, type Machine } from '@kinema/movement-states';
import { knownPlugins, type ReadOptions } from '../options';
import { JsonFile } from './json-file';

function read<T>(define: (data: never, context: DataContext) => T, text: string, options: ReadOptions): T {
  const { assets, components } = options;
  const plugins = knownPlugins(options);
  const file = new JsonFile(text, options);
  const body = file.body();
  const made = file.attempt('', () =>
    define(body as never, { plugins, assets, components, onWarning: file.warn }),
  );
  file.source.finish();
  return made!;
}

/** Reads a script from JSON, which may have comments and trailing commas. */
export const readScript = (text: string, options: ReadOptions = {}): Script =>
  read(defineScript, text, options);

/** Reads a state machine from JSON, which may have comments and trailing commas. */
export const readMachine = (text: string, options: ReadOptions = {}): Machine =>
  read(defineMachine, text, options);
