// What the inspector offers for an entry, a prefab or a point, from the fields' own definitions.
import { bool, checkField, f64, text, type Field, type Fields } from '@kinema/ecs-core';
import { pathGrammar } from '@kinema/movement-bezier';
import { routeGrammar } from '@kinema/movement-waypoint';
import type { Data, Path, SceneDocument } from './document';
import { grammar, sectionOf } from './vocabulary';

/** The comments in the code: a component's under its name, and a field's under `Component.field`. */
export type Help = Readonly<Record<string, string | undefined>>;

export interface Control {
  name: string;
  path: Path;
  field: Field;
  /** What is written, and what holds when nothing is: the prefab's value, or the default. */
  value: unknown;
  fallback: unknown;
  /** The names that it can take. */
  choices: readonly string[] | undefined;
  /** The texts that it cannot take, since others have them. */
  taken?: readonly string[];
  unit: string;
  /** Its meaning and its limits. */
  help: string;
}

export interface Section {
  title: string;
  help: string;
  /** Where it is written, if it can be removed. */
  removable?: Path;
  controls: Control[];
}

export interface Form {
  title: string;
  sections: Section[];
  /** The components that it lacks. */
  addable: string[];
}

/** For what is no component. */
const dataHelp: Help = {
  'pathGrammar.closed': 'Whether it goes on from its last point to its first.',
  'routeGrammar.mode': 'What a patrol does at the last point.',
  'routeGrammar.pause': 'Seconds for which a patrol waits here.',
  'routeGrammar.time': 'Seconds after the lap began at which a patrol sets off for this point.',
  'routeGrammar.step': 'Its number in the table that it came from.',
  'entry.id': 'A name by which others refer to it.',
  'entry.at': 'Seconds after the scene begins at which it appears.',
  'entry.prefab': 'Shared components that it starts from.',
  'entry.count': 'How many alike, all in one place. A Formation parts them in time or space.',
};

/** The first statement of a comment. The rest is for programmers. */
const gistOf = (comment: string): string => comment.replace(/(?<=.{20})[.:;] .*/, '.').replaceAll('`', '');

const units: Record<string, string> = { pixels: 'px', units: 'px', radians: 'rad', seconds: 's' };

/** Every comment on a measure begins with its unit, or says "in" that. */
function unitOf({ angle }: Field, help: string): string {
  const [, word, rate, again] =
    /(?:^|\bin )(pixels|units|radians|seconds)( a second)?( squared|,? (?:in )?(?:each|every) second)?/i.exec(
      help,
    ) ?? [];
  if (!word) return angle ? 'rad' : '';
  return `${units[word.toLowerCase()]}${rate || again ? '/s' : ''}${rate && again ? '²' : ''}`;
}

function limitsOf({ type, min, max, above, angle }: Field): string {
  const limits = [
    ...(type === 'u32' || type === 'i32' ? ['whole'] : []),
    ...(above === undefined ? [] : [`above ${above}`]),
    ...(min === undefined ? [] : [`at least ${min}`]),
    ...(max === undefined ? [] : [`at most ${max}`]),
    ...(angle ? ['degrees are written 90deg'] : []),
  ];
  return limits.length > 0 ? `(${limits.join('; ')})` : '';
}

/** The fields of a component that the editor does not know, by what is written. */
const guessedFields = (values: Data): Fields =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? f64() : typeof value === 'boolean' ? bool() : text(),
    ]),
  );

export class Forms {
  constructor(
    private readonly document: SceneDocument,
    private readonly help: Help,
  ) {}

  /** `source` is an entry, a prefab, or a point of a path or route. */
  of(source: Path): Form | undefined {
    const { document } = this;
    const [section, key] = source;
    if (document.get(source) === undefined) return undefined;
    if (section === 'prefabs') return { title: `Prefab ${key}`, ...this.components(source, {}) };
    if (section === 'entities') {
      const prefab = document.get([...source, 'prefab']);
      const inherited = typeof prefab === 'string' ? ['prefabs', prefab] : undefined;
      const { sections, addable } = this.components(
        [...source, 'components'],
        inherited ? document.dataAt(inherited) : {},
      );
      const entry = { title: 'Entry', help: '', controls: this.controls('entry', grammar.entry, source) };
      return { title: document.nameOf(key as number), sections: [entry, ...sections], addable };
    }
    if (section !== 'paths' && section !== 'routes') return undefined;
    const [title, owner, whole, point]: [string, string, Fields, Fields] =
      section === 'paths'
        ? ['Path', 'pathGrammar', { closed: pathGrammar.path.closed }, pathGrammar.point]
        : ['Route', 'routeGrammar', routeGrammar.route, routeGrammar.point];
    const sections = [
      { title: 'Point', help: '', controls: this.controls(owner, point, source) },
      {
        title,
        help: '',
        controls: this.controls(owner, whole, [section, key]).filter(({ name }) => name !== 'name'),
      },
    ];
    return { title: `${title} ${key}`, sections, addable: [] };
  }

  private components(path: Path, inherited: Data): Omit<Form, 'title'> {
    const own = this.document.dataAt(path);
    const shortOf = (name: string): string => name.replace(/^kinema\//, '');
    const names = Object.keys({ ...inherited, ...own });
    const sections = names.map((name): Section => {
      const title = shortOf(name);
      const fields =
        grammar.components.get(title)?.fields ?? guessedFields(this.document.dataAt([...path, name]));
      return {
        title,
        help: [gistOf(this.help[title] ?? ''), name in inherited ? 'It comes from the prefab.' : '']
          .join(' ')
          .trim(),
        removable: name in own ? [...path, name] : undefined,
        controls: this.controls(title, fields, [...path, name], inherited[name] as Data),
      };
    });
    return {
      sections,
      addable: [...grammar.components.keys()].filter((name) => !names.map(shortOf).includes(name)).sort(),
    };
  }

  private controls(owner: string, fields: Fields, path: Path, inherited?: Data): Control[] {
    const { document } = this;
    return Object.entries<Field>(fields).flatMap(([name, field]) => {
      if (field.access !== 'public' && field.access !== 'required') return [];
      const help = dataHelp[`${owner}.${name}`] ?? this.help[`${owner}.${name}`] ?? '';
      const names =
        field.type === 'entity'
          ? document.ids
          : field.type === 'asset'
            ? Object.keys(document.dataAt(sectionOf(field.kind)))
            : undefined;
      return {
        name,
        path: [...path, name],
        field,
        value: document.get([...path, name]),
        fallback: inherited?.[name] ?? (names ? undefined : field.initial),
        choices: field.choices ?? names,
        taken:
          owner === 'entry' && name === 'id'
            ? document.ids.filter((id) => id !== document.get([...path, name]))
            : undefined,
        unit: /^[fiu]\d/.test(field.type) ? unitOf(field, help) : '',
        help: `${help.replaceAll('`', '')} ${limitsOf(field)}`.trim(),
      };
    });
  }
}

/** The value that was typed or chosen for a control, or why it cannot be. Nothing typed leaves the field out. */
export function readControl(
  { field, fallback, taken }: Control,
  typed: string,
): { value?: unknown; problem?: string } {
  if (typed.trim() === '')
    return field.access === 'required' && fallback === undefined ? { problem: 'is required' } : {};
  if (taken?.includes(typed)) return { problem: 'is already that of another entry' };
  if (!/^[fiu]\d/.test(field.type)) return { value: typed };
  const [, degrees] = (field.angle && /^(.+?) ?(?:deg|°)$/.exec(typed.trim())) || [];
  const number = Number(degrees ?? typed);
  if (!Number.isFinite(number)) return { problem: 'must be a number, with a point for decimals' };
  const problem = checkField(field, degrees ? (number * Math.PI) / 180 : number);
  return problem ? { problem } : { value: degrees ? `${number}deg` : number };
}
