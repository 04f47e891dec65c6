import { exec } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect } from 'vitest';
import { asPromised, formsOf, promisedBy } from './doc-code';
import { sized } from './sizes';

/** A user's environment: without what the script that runs these tests has added. */
const environment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(registry|cache)$)|pnpm_|INIT_CWD|NODE_(ENV|PATH)|VITEST|FORCE_COLOR)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  NO_COLOR: '1',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

/** A folder outside the checkout, which lasts for the tests of one file. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kinema-')));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A user's project: a folder, and a shell in it. */
export function projectIn(folder, variables = {}) {
  mkdirSync(folder, { recursive: true });
  const project = {
    folder,
    read: (file) => readFileSync(join(folder, file), 'utf8'),
    write(file, text) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
      return join(folder, file);
    },
    /** Runs a command a line. Returns what they print, and throws with that if one fails. */
    run: (commands) =>
      promisify(exec)(commands.trim().replace(/\n\s*/g, ' && '), {
        cwd: folder,
        env: { ...environment, ...variables },
      }).then(
        ({ stdout }) => stdout,
        (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
      ),
    /** Runs a program from the docs as ESM and, in a thorough run, as CommonJS. Each must print what its comments say. */
    async expectToRun(code, name = 'example') {
      expect(promisedBy(code)).not.toEqual([]);
      for (const [extension, text] of formsOf(code).slice(0, sized(1, 2))) {
        project.write(`${name}.${extension}`, text);
        expect(asPromised(await project.run(`node ${name}.${extension}`))).toEqual(promisedBy(code));
      }
    },
  };
  return project;
}

/** A project with the built packages linked in. */
export function linkedProject() {
  const project = projectIn(scratchFolder());
  mkdirSync(join(project.folder, 'node_modules'));
  symlinkSync(resolve('packages'), join(project.folder, 'node_modules/@kinema'), 'junction');
  return project;
}
