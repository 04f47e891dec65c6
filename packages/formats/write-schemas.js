// Part of the build: writes the JSON Schemas that the package ships, from the built readers.
import { mkdirSync, writeFileSync } from 'node:fs';
import { jsonSchemas } from './dist/index.js';

mkdirSync('dist/schemas', { recursive: true });
for (const [name, schema] of Object.entries(jsonSchemas()))
  writeFileSync(`dist/schemas/${name}.json`, JSON.stringify(schema));
