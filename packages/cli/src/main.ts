import { CommanderError } from 'commander';
import { UsageError } from './input';
import { printable } from './output';
import { createProgram } from './program';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has had enough, such as `head`, is no failure.
  if (error.code !== 'EPIPE') process.stderr.write(`The output cannot be written: ${error.message}\n`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) process.stderr.write(`${printable((error as Error).message)}\n`);
  process.exitCode =
    error instanceof CommanderError ? error.exitCode && 2 : error instanceof UsageError ? 2 : 1;
}
