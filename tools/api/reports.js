import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ignored = { logLevel: ExtractorLogLevel.None };

/**
 * API Extractor's report on a built library. It includes the types that exports refer to, and marks what has no comment.
 * @param {import('../workspace.js').Package} library
 */
export function reportOn({ name, folder }) {
  const scratch = mkdtempSync(join(tmpdir(), 'kinema-api-'));
  const entry = join(folder, 'dist/index.d.ts');
  const compilerOptions = {
    target: 'es2022',
    module: 'nodenext',
    strict: true,
    types: [],
    skipLibCheck: true,
  };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: scratch,
        reportTempFolder: join(scratch, 'temp'),
        includeForgottenExports: true,
      },
      messages: {
        extractorMessageReporting: { default: ignored },
        tsdocMessageReporting: { default: ignored },
      },
    },
  });
  try {
    Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) });
    return readFileSync(join(scratch, `${name}.api.md`), 'utf8');
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
