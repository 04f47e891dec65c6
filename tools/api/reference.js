// A library's page of the reference. A general tool would show a component as a type full of columns, so this one reads
// the fields themselves, with their defaults and ranges, and takes the words from the built declarations.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { subpathsIn } from '../subpaths.js';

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

/**
 * The pages by name: the root's, and one for each subpath.
 * @param {import('../workspace.js').Package} library
 */
export async function referenceFor({ name, folder, manifest }) {
  const types = readFileSync(join(folder, 'dist/index.d.ts'), 'utf8');
  const { statements } = ts.createSourceFile('index.d.ts', types, ts.ScriptTarget.Latest, true);
  const values = await import(pathToFileURL(join(folder, 'dist/index.js')).href);
  const exported = statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause }) =>
      exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : [],
    );
  const entries = exported.map(({ name: { text }, propertyName, parent }) => {
    const home = /@kinema\/([\w-]+)/.exec(parent.parent.moduleSpecifier?.getText() ?? '')?.[1];
    if (home)
      return {
        section: 0,
        title: text,
        text: `### ${text}\n\nThe same as [that of \`@kinema/${home}\`](${home}.md#${text.toLowerCase()}).`,
      };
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
  const subpaths = subpathsIn(folder);
  /** @param {string} title */
  const homeOf = (title) =>
    subpaths.find(({ exports }) => exports.includes(title) || exports.includes(`type ${title}`))?.name;
  const links = `See its [README](../../packages/${name}/README.md), and [the other packages](README.md).`;
  const apart = subpaths.map(
    (each) => `- [\`${manifest.name}/${each.name}\`](${name}-${each.name}.md): ${each.purpose}`,
  );
  /** @type {(subpath: string | undefined, ...top: string[]) => string} */
  const page = (subpath, ...top) =>
    [...top, ...sectionsOf(entries.filter(({ title }) => homeOf(title) === subpath))].join('\n\n');
  const root = page(
    undefined,
    `# ${manifest.name}`,
    `${manifest.description} ${links}`,
    ...(apart.length > 0 ? ['The root also exports all that these subpaths do:', apart.join('\n')] : []),
  );
  return new Map([
    [name, root],
    ...subpaths.map(
      (each) =>
        /** @type {const} */ ([
          `${name}-${each.name}`,
          page(
            each.name,
            `# ${manifest.name}/${each.name}`,
            `${each.purpose} [The package's root](${name}.md) exports these too.`,
          ),
        ]),
    ),
  ]);
}

/** @param {{ section: number, title: string, text: string }[]} entries */
const sectionsOf = (entries) =>
  sections.flatMap((heading, section) => {
    const own = entries
      .filter((entry) => entry.section === section)
      .sort((a, b) => a.title.localeCompare(b.title, 'en'));
    return own.length > 0 ? [`## ${heading}`, ...own.map(({ text }) => text)] : [];
  });
