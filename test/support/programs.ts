import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of a program on PATH. Without it, says that its tests are skipped, or under `.ci/run` throws. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
  if (found) return found;
  if (process.env.KINEMA_REQUIRE_PROGRAMS)
    throw new Error(`${names[0]} is not on PATH, and CI may not skip its tests`);
  process.stderr.write(`Skipped: the tests that need ${names[0]}, which is not on PATH.\n`);
  return undefined;
}
