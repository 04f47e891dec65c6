// Gives the editor the comments that the code has on components and their fields, as the module `virtual:field-help`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Node } from 'typescript';
import type { Plugin } from 'vite';

const ID = 'virtual:field-help';

/** A variable of the code: its comment, those of the properties in it, and the other variables that it names. */
interface Definition {
  comment: string | undefined;
  fields: Map<string, string>;
  parts: string[];
}

/** The files that may define fields. */
const sourcesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .filter((text) => /\b(?:defineComponent|defineTag|f32|f64|enumOf|\w+Grammar)\b/.test(text));

async function definitionsIn(folder: string): Promise<Map<string, Definition>> {
  const { default: ts } = await import('typescript');
  const commentOf = (node: Node): string | undefined =>
    ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).at(-1)?.comment)?.replace(/\s+/g, ' ');
  function gather(node: Node, into: Definition): void {
    if (ts.isFunctionLike(node)) return;
    if (ts.isIdentifier(node)) into.parts.push(node.text);
    const isField = ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);
    const comment = isField && commentOf(node);
    if (isField && comment) into.fields.set(node.name.getText(), comment);
    node.forEachChild((child) => gather(child, into));
  }
  const definitions = new Map<string, Definition>();
  for (const text of sourcesIn(folder)) {
    const { statements } = ts.createSourceFile('source.ts', text, ts.ScriptTarget.Latest, true);
    for (const each of statements
      .filter(ts.isVariableStatement)
      .flatMap((all) => all.declarationList.declarations)) {
      const definition: Definition = { comment: commentOf(each), fields: new Map(), parts: [] };
      if (each.initializer) gather(each.initializer, definition);
      definitions.set(each.name.getText(), definition);
    }
  }
  return definitions;
}

/** A component's comment under its name, and a field's under `Component.field`. It reads the sources, since `npm start` builds no types. */
export async function readFieldHelp(): Promise<Record<string, string>> {
  const packages = join(import.meta.dirname, 'node_modules/@kinema');
  const folders = [
    ...readdirSync(packages).map((name) => join(packages, name, 'src')),
    join(import.meta.dirname, 'src/scenes'),
  ];
  const help: Record<string, string> = {};
  for (const definitions of await Promise.all(folders.map(definitionsIn))) {
    for (const [owner, definition] of definitions) {
      if (!/^[A-Z][a-z]|Grammar$/.test(owner)) continue;
      if (definition.comment) help[owner] ??= definition.comment;
      const sources = new Set([definition]);
      for (const { fields, parts } of sources) {
        for (const [name, comment] of fields) help[`${owner}.${name}`] ??= comment;
        for (const part of parts)
          if (/^[a-z]/.test(part) && definitions.has(part)) sources.add(definitions.get(part)!);
      }
    }
  }
  return help;
}

export const fieldHelp = (): Plugin => ({
  name: 'field-help',
  resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
  load: async (id) =>
    id === `\0${ID}` ? `export default ${JSON.stringify(await readFieldHelp())};` : undefined,
});
