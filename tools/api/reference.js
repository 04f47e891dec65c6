// A library's page of the reference. A general tool would show a component as a type full of columns, so this one reads
// the fields themselves, with their defaults and ranges, and takes the words from the built declarations.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';

/** @typedef {import('@kinema/ecs-core').Field} Field */

const sections = ['Components', 'Events', 'Functions', 'Values', 'Types'];

/** @param {ts.Node} node */
const commentOn = (node) =>
  (ts.getLeadingCommentRanges(node.getSourceFile().text, node.pos) ?? [])
    .map(({ pos, end }) => node.getSourceFile().text.slice(pos + 3, end - 2))
    .join(' ')
    .replace(/\n\s*\*?/g, '')
    .trim();

/** @param {unknown} value */
const literal = (value) =>
  `\`${typeof value === 'number' ? Number(value.toPrecision(6)) : value === '' ? "''" : value}\``;

/** @param {Field} field */
function typeOf({ type, choices, kind, min, max, above }) {
  const range = Object.entries({ '≥': min, '>': above, '≤': max }).filter(([, bound]) => bound !== undefined);
  return (
    choices?.map(literal).join(', ') ?? [kind ?? type, ...range.map((bound) => bound.join(' '))].join(', ')
  );
}

/**
 * @param {ts.Statement} statement
 * @param {Record<string, Field>} fields
 */
function tableOf(statement, fields) {
  /** @type {Map<string, string>} */
  const comments = new Map();
  /** @type {(node: ts.Node) => unknown} */
  const visit = (node) =>
    void (ts.isPropertySignature(node)
      ? comments.set(node.name.getText(), commentOn(node))
      : node.forEachChild(visit));
  visit(statement);
  const rows = Object.entries(fields)
    .filter(([, { access }]) => access === 'public' || access === 'required')
    .map(([name, field]) => {
      const initial = field.access === 'required' ? 'required' : field.optional ? '' : literal(field.initial);
      return `| \`${name}\` | ${typeOf(field)} | ${initial} | ${comments.get(name) || '(undocumented)'} |`;
    });
  return rows.length > 0
    ? ['| Field | Type | Default | Meaning |', '|-|-|-|-|', ...rows].join('\n')
    : 'A tag.';
}

/** @param {ts.Statement} statement */
const codeOf = (statement) =>
  `\`\`\`ts signature\n${statement.getText().replace(/^declare |_kinema_\w+\.|<ArrayBufferLike>|^ +private .*\n/gm, '')}\n\`\`\``;

/** @param {import('../workspace.js').Package} library */
export async function referenceFor({ name, folder, manifest }) {
  const types = readFileSync(join(folder, 'dist/index.d.ts'), 'utf8');
  const { statements } = ts.createSourceFile('index.d.ts', types, ts.ScriptTarget.Latest, true);
  const values = await import(pathToFileURL(join(folder, 'dist/index.js')).href);
  const exported = statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause }) =>
      exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : [],
    );
  const entries = exported.map(({ name: { text }, propertyName }) => {
    const statement = /** @type {ts.Statement} */ (
      statements.find((each) => {
        const declaration = ts.isVariableStatement(each) ? each.declarationList.declarations[0] : each;
        return (
          ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (declaration))?.getText() ===
          (propertyName?.text ?? text)
        );
      })
    );
    const value = values[text];
    const section = value?.layout
      ? 0
      : value?.isEvent
        ? 1
        : typeof value === 'function'
          ? 2
          : value === undefined
            ? 4
            : 3;
    const body = section === 0 ? tableOf(statement, value.fields) : codeOf(statement);
    return {
      section,
      title: text,
      text: `### ${text}\n\n${commentOn(statement) || '(undocumented)'}\n\n${body}`,
    };
  });
  const parts = sections
    .map((heading, section) => ({
      heading,
      own: entries
        .filter((entry) => entry.section === section)
        .sort((a, b) => a.title.localeCompare(b.title, 'en')),
    }))
    .filter(({ own }) => own.length > 0);
  return [
    `# ${manifest.name}`,
    `${manifest.description} See its [README](../../packages/${name}/README.md), and [the other packages](README.md).`,
    ...parts.flatMap(({ heading, own }) => [`## ${heading}`, ...own.map(({ text }) => text)]),
  ].join('\n\n');
}
