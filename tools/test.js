// What `npm test` does once everything is installed: it builds what the tests need, and runs them. Its arguments go to Vitest.
import { spawnSync } from 'node:child_process';

/** @param {string} command */
function run(command) {
  const env = { ...process.env, KINEMA_BUILT: '1' };
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}

// The packages' types and the manual take minutes to build, and only the slow tests read them.
run(`turbo run ${process.env.KINEMA_THOROUGH ? 'build' : 'bundle'} --output-logs=errors-only`);
if (process.env.KINEMA_THOROUGH) run('pnpm --filter @kinema/manual site');
run(['vitest run', ...process.argv.slice(2).map((each) => JSON.stringify(each))].join(' '));
