// Gives the editor the comments that the code has on components and their fields, as the module `virtual:field-help`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Node } from 'typescript';
import type { Plugin } from 'vite';

const ID = 'virtual:field-help';

const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

/** A component's comment under its name, and a field's under `Component.field`. The packages must be built. */
export async function readFieldHelp(): Promise<Record<string, string>> {
  const { default: ts } = await import('typescript');
  const packages = join(import.meta.dirname, 'node_modules/@kinema');
  const files = [
    ...readdirSync(packages).flatMap((name) => filesIn(join(packages, name, 'dist'), '.d.ts')),
    ...filesIn(join(import.meta.dirname, 'src/scenes'), '.ts'),
  ];
  const help: Record<string, string> = {};
  function note(key: string, node: Node): void {
    const comment = ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).at(-1)?.comment);
    if (comment) help[key] ??= comment.replace(/\s+/g, ' ');
  }
  function visit(node: Node, owner?: string): void {
    if (ts.isVariableDeclaration(node) && /^[A-Z][a-z]|Grammar$/.test(node.name.getText()))
      note((owner = node.name.getText()), node);
    else if (owner && (ts.isPropertySignature(node) || ts.isPropertyAssignment(node)))
      note(`${owner}.${node.name.getText()}`, node);
    node.forEachChild((child) => visit(child, owner));
  }
  for (const file of files)
    visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
  return help;
}

export const fieldHelp = (): Plugin => ({
  name: 'field-help',
  resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
  load: async (id) =>
    id === `\0${ID}` ? `export default ${JSON.stringify(await readFieldHelp())};` : undefined,
});
