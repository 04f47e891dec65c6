import { readScene, type AsSceneOptions, type ReadOptions } from '@kinema/formats';
import type { Point } from '@kinema/movement-core';
import { RouteTable } from '@kinema/movement-waypoint';
import { Command, InvalidArgumentError, Option } from 'commander';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { version } from '../package.json';
import { displayName, UsageError } from './input';
import { load } from './load';
import { loadModules } from './modules';
import { print, writeOutput } from './output';
import { plotOf } from './plot';
import { describeProblems, type Problem } from './report';
import { simulate, type RunOptions } from './simulate';
import { printTrace } from './trace';
import { gatherTracks } from './tracks';

type Columns = NonNullable<ReadOptions['columns']>;

interface Options extends RunOptions, Pick<AsSceneOptions, 'from' | 'speed'> {
  plugin?: string[];
  column?: Columns;
  json?: boolean;
  format: 'csv' | 'jsonl';
  output?: string;
  shapes: boolean;
}

const numberIn =
  (min: number, max: number) =>
  (text: string): number => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };

function point(text: string): Point {
  const parts = text.split(',');
  if (parts.length !== 2) throw new InvalidArgumentError('It must be two numbers, as in 800,300.');
  const [x, y] = parts.map(numberIn(-1e9, 1e9));
  return { x, y };
}

/** Adds `wait=pause(ms)`, `speed=` or `yaw={"as":"heading","scale":2}` to the mappings so far. */
function column(text: string, earlier: Columns = {}): Columns {
  const [, name, meaning] = /^([^=]+)=\s*(.*)$/.exec(text) ?? [];
  try {
    if (!name) throw new Error("It must be a table's column and what that holds, as in wait=pause(ms).");
    const columns = {
      [name]: meaning.startsWith('{') ? (JSON.parse(meaning) as Columns[string]) : meaning || null,
    };
    new RouteTable([], { columns });
    return { ...earlier, ...columns };
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

const settingsOf = async ({ from, speed }: Options, command: Command): Promise<AsSceneOptions> => ({
  from,
  speed,
  columns: command.parent!.opts<Options>().column,
  ...(await loadModules(command.parent!.opts<Options>().plugin ?? [])),
});

async function check(files: string[], options: Options, command: Command): Promise<void> {
  const settings = await settingsOf(options, command);
  const all: Problem[] = [];
  for (const file of files) {
    const { problems, text } = await load(file, settings);
    all.push(...problems);
    if (!options.json) await print(describeProblems(problems, text));
  }
  const errors = all.filter(({ severity }) => severity === 'error').length;
  const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? '' : 's'}`;
  process.exitCode = errors > 0 ? 1 : 0;
  const summary = `${count(files.length, 'file')}: ${count(errors, 'error')}, ${count(all.length - errors, 'warning')}\n`;
  await print(
    options.json
      ? `${JSON.stringify({ files: files.length, errors, warnings: all.length - errors, problems: all }, null, 2)}\n`
      : summary,
  );
}

/** An action on one file as a scene. Its problems go to standard error, and with an error it does not run. */
const withScene =
  (
    action: (scene: { json: string; modules: ReadOptions; file: string }, options: Options) => Promise<void>,
  ) =>
  async (file: string, options: Options, command: Command): Promise<void> => {
    const settings = await settingsOf(options, command);
    const { data, problems, text } = await load(file, settings);
    process.stderr.write(describeProblems(problems, text));
    const { plugins, components } = settings;
    if (data) await action({ json: JSON.stringify(data), modules: { plugins, components }, file }, options);
    else process.exitCode = 1;
  };

const trace = withScene(({ json, modules }, options) =>
  printTrace(
    simulate(readScene(json, modules), options),
    options.seconds,
    options.json ? 'jsonl' : options.format,
  ),
);

const plot = withScene(async ({ json, modules, file }, options) => {
  const { output = '-' } = options;
  if (/\.(?:png|jpe?g|gif|webp|pdf)$/i.test(output))
    throw new UsageError(`A plot is SVG, so it cannot be ${output}. Give -o a name that ends in .svg.`);
  const [from, to] = [file, output].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (from && from.ino === to?.ino && from.dev === to.dev)
    throw new UsageError(`The plot would overwrite ${file} itself. Give another -o.`);
  const picture = plotOf(
    basename(displayName(file)),
    gatherTracks(simulate(readScene(json, modules), options, true), options),
  );
  if (!process.exitCode) await (output === '-' ? print(picture) : writeOutput(output, picture));
});

const convert = withScene(({ json }) => print(`${JSON.stringify(JSON.parse(json), null, 2)}\n`));

const examples = `
A FILE is a script, machine or scene in JSON, an SVG drawing, a Tiled map, an LDtk
project, a table or schedule of waypoints, or BulletML. "-" is standard input.

Examples:
  kinema check levels/*.json routes.csv
  kinema trace boss.json --from 1000,300 --seconds 8 > boss.csv
  kinema plot swoop.svg --speed 250 -o swoop-plot.svg
  kinema convert map.tmx > scene.json

Exit codes: 0 when all is well, 1 on errors in a file or a run, 2 on bad usage.`;

export function createProgram(): Command {
  const program = new Command('kinema')
    .description('Checks, simulates, plots and converts motion files.')
    .version(version)
    .option(
      '--plugin <module>',
      'a module that exports a plugin or components (repeatable)',
      (name, names: string[] = []) => [...names, name],
    )
    .option(
      '--column <name=meaning>',
      "what a table's column holds, as in wait=pause(ms) (repeatable)",
      column,
    )
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('afterAll', examples)
    .showHelpAfterError('Try "kinema --help".')
    .exitOverride();
  const onFile = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<file>')
      .option('--from <x,y>', 'where entities start, unless the file is a scene', point)
      .option('--speed <px/s>', 'the speed along paths and routes', numberIn(0.000001, 1e9), 100);
  const running = (command: Command): Command =>
    command
      .option('--seconds <n>', 'how long to simulate', numberIn(0, 1e9), 10)
      .option('--hz <n>', 'steps a second', numberIn(0.001, 1e6), 60)
      .option('--seed <n>', 'seeds random ranges and spreads', numberIn(-1e15, 1e15), 0);

  program
    .command('check')
    .description('list every error and likely mistake')
    .argument('<files...>')
    .option('--json', 'report as JSON')
    .action(check);
  running(onFile('trace', 'simulate, and print time,entity,x,y'))
    .addOption(new Option('--format <name>', 'CSV or JSON Lines').choices(['csv', 'jsonl']).default('csv'))
    .option('--json', 'the same as --format jsonl')
    .action(trace);
  running(onFile('plot', 'draw the trajectories as SVG'))
    .option('-o, --output <file>', 'where to write it, instead of standard output')
    .option('--no-shapes', 'leave out colliders and boxes at the time marks')
    .action(plot);
  onFile('convert', 'print the file as a scene').action(convert);
  return program;
}
