#!/usr/bin/env node
// The root package's `kinema` command. A clone runs the workspace's build of it, and an install from git its own.
import { existsSync } from 'node:fs';

const workspace = new URL('../packages/cli/dist/main.js', import.meta.url);
await import((existsSync(workspace) ? workspace : new URL('../dist/cli/main.js', import.meta.url)).href);
