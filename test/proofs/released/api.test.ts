// The first release's API reports, held against today's. A line may differ only if it is listed here, and the compiler must
// accept today's declaration wherever a program could use the old one.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { linkedProject } from '../../support/project';
import { thorough } from '../../support/sizes';
import { typeErrorsIn } from '../../support/type-errors';

const FOLDER = 'test/fixtures/1.0.0/api';
const packages = readdirSync(FOLDER).map((file) => file.replace('.api.md', ''));

/** The declarations of which a line has changed. */
const CHANGED = {
  'ecs-core': ['checkOptions', 'ErrorCode', 'KernelBuffer'],
  formats: ['FileKind', 'ReadOptions', 'readSvg'],
  'movement-core':
    'blendOut createMover defineCommand Guard Mover MoverOptions provideAnchor provideGuard readXml ScriptCommand ScriptCommands'.split(
      ' ',
    ),
  'movement-envelope': ['Contacts'],
  'movement-states': ['StateData', 'TransitionData'],
  'movement-steering': ['steeringMovement'],
  'movement-waypoint': ['loadZone', 'routesFromRows'],
};

/** Unions of results that have gained a choice. */
const GIVES_MORE = ['ErrorCode', 'FileKind'];
/** Classes, and what only Kinema makes. These have gained members. */
const MADE_BY_KINEMA = ['World', 'CommandRun', 'DataReader', 'SourceText'];

function statementsOf(path) {
  const code = readFileSync(path, 'utf8')
    .split(/^```\w*$/m)[1]
    .replace(/^ *\/\/.*\n/gm, '');
  return ts.createSourceFile('report.d.ts', code, ts.ScriptTarget.Latest, true).statements.map((node) => ({
    node,
    text: node.getText(),
    name: (node.name ?? node.declarationList?.declarations[0].name)?.text,
    isExported: /^export /.test(node.getText()),
  }));
}

const releasedOf = (name) => statementsOf(`${FOLDER}/${name}.api.md`);

it.each(packages)('keeps each line of the report of %s, or is known to have changed it', (name) => {
  const today = statementsOf(`packages/${name}/${name}.api.md`);
  const changed = releasedOf(name).filter((old) => {
    const lines = today.filter((each) => each.name === old.name).flatMap(({ text }) => text.split(/\r?\n/));
    return old.name && old.isExported && old.text.split(/\r?\n/).some((line) => !lines.includes(line));
  });
  expect([...new Set(changed.map((each) => each.name))]).toEqual(CHANGED[name] ?? []);
});

/** Each old declaration stands in a namespace of its own, where all other names are today's. */
function proofFor(name) {
  const all = releasedOf(name);
  const exported = all.filter((each) => each.name && each.isExported);
  const names = [...new Set(exported.map((each) => each.name))];
  const declared = ({ text, node }) => (ts.isImportDeclaration(node) ? text : `declare ${text}`);
  const claims = exported.flatMap(({ name, node }) => {
    const value = `export const value_${name}_${node.pos}: typeof was_${name}.${name} = ${name};`;
    if (ts.isFunctionDeclaration(node) || ts.isVariableStatement(node)) return value;
    const anys = node.typeParameters ? `<${node.typeParameters.map(() => 'any')}>` : '';
    const [old, today] = [`was_${name}.${name}${anys}`, `${name}${anys}`];
    return [
      ...(GIVES_MORE.includes(name) ? [] : [`export const gives_${name} = (x: ${today}): ${old} => x;`]),
      ...(MADE_BY_KINEMA.includes(name) ? [] : [`export const takes_${name} = (x: ${old}): ${today} => x;`]),
    ];
  });
  return [
    `import { ${names} } from '@kinema/${name}';`,
    ...all.filter(({ isExported }) => !isExported).map(declared),
    ...exported.map((each) => `declare namespace was_${each.name} { ${each.text} }`),
    ...claims,
  ].join('\n');
}

const project = linkedProject();

it.runIf(thorough)('compiles whatever the old declarations allowed', () => {
  const files = packages.map((name) => project.write(`${name}.mts`, proofFor(name)));
  const usedAsCallbacks = `
    import { provideAnchor, type Anchor } from '@kinema/movement-core';
    import { routesFromRows, type RowSource } from '@kinema/movement-waypoint';
    export const routes = (results: RowSource[]) => results.map(routesFromRows);
    export const isAnchored = (anchor: Anchor, ...given: Parameters<Anchor>): boolean => anchor(...given);
    provideAnchor(() => true);`;
  expect(typeErrorsIn([...files, project.write('callbacks.mts', usedAsCallbacks)])).toBe('');
});
