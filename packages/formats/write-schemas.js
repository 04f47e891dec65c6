// Part of the build: writes the JSON Schemas that the package ships, from the built readers, whose file it is given.
import { mkdirSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const { jsonSchemas } = await import(pathToFileURL(process.argv[2]).href);
mkdirSync('dist/schemas', { recursive: true });
for (const [name, schema] of Object.entries(jsonSchemas()))
  writeFileSync(`dist/schemas/${name}.json`, JSON.stringify(schema));
