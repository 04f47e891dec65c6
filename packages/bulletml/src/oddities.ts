// What the reference runner passes over in silence. Each is a likely mistake, but the pattern still plays as it does there.
import { describeValue, suggest } from '@kinema/ecs-core';
import type { SourceText, XmlNode } from '@kinema/movement-core';

const definitions = ['action', 'bullet', 'fire'];
const commands = 'action actionRef fire fireRef wait vanish accel changeDirection changeSpeed repeat'.split(
  ' ',
);

/** The children that an element reads: the first of each name in `one`, and all those in `many`. */
const contents: Record<string, { one?: string[]; many?: string[] } | undefined> = {
  bulletml: { many: definitions },
  action: { many: commands },
  repeat: { one: ['times'], many: commands },
  bullet: { one: ['direction', 'speed'], many: ['action', 'actionRef'] },
  fire: { one: ['direction', 'speed', 'bullet', 'bulletRef'] },
  changeDirection: { one: ['direction', 'term'] },
  changeSpeed: { one: ['speed', 'term'] },
  accel: { one: ['horizontal', 'vertical', 'term'] },
  actionRef: { many: ['param'] },
  bulletRef: { many: ['param'] },
  fireRef: { many: ['param'] },
  vanish: {},
};

/** For the children of one element, in order: why each has no effect, if it has none. */
function idleChildren({ name: parent, children }: XmlNode): (string | undefined)[] {
  const { one = [], many = [] } = contents[parent] ?? {};
  const names = children.map(({ name }) => name);
  const body = parent === 'repeat' ? names.indexOf(names.includes('action') ? 'action' : 'actionRef') : 0;
  const hasBullet = names.includes('bullet');
  const seen = new Set<string>();
  return children.map(({ name, attributes }, i) => {
    if (one.includes(name)) {
      const rival = name === 'bulletRef' && hasBullet ? 'bullet' : seen.has(name) && name;
      seen.add(name);
      return rival ? `does nothing, since this <${parent}> already has a <${rival}>` : undefined;
    }
    if (!many.includes(name)) {
      if (many === commands) return 'is not a command, and does nothing here';
      const wrap = commands.includes(name) && (parent === 'bullet' || parent === 'bulletml');
      return `does nothing directly in <${parent}>${wrap ? '. Put it in an <action>' : ''}`;
    }
    if (i < body) return 'does nothing before the action of a <repeat>. Put it in that action';
    return parent === 'bulletml' && attributes.label === undefined
      ? 'has no label, so nothing can use it'
      : undefined;
  });
}

/** Warns of all that has no effect in a document. What is not among its `elements` is an error, and is left alone here. */
export function warnOfOddities(source: SourceText, root: XmlNode, elements: readonly string[]): void {
  const labels = new Set<string>();
  const visit = (node: XmlNode): void => {
    const { name, attributes, children, text } = node;
    const warn = (message: string): void => source.warn(node.offset, `<${name}> ${message}`);
    for (const key of Object.keys(attributes)) {
      if (!['type', 'label', 'xmlns'].includes(key) && !key.includes(':'))
        warn(
          `has the attribute ${describeValue(key)}, which does nothing. ${suggest(key, ['type', 'label'])}`,
        );
    }
    if (contents[name] && text.trim())
      warn(`holds the text ${describeValue(text.trim())}, which does nothing`);
    if (definitions.includes(name) && attributes.label !== undefined) {
      const key = `${name} ${attributes.label}`;
      if (labels.has(key))
        warn(`repeats the label ${describeValue(attributes.label)}, so no reference reaches the earlier one`);
      labels.add(key);
    }
    idleChildren(node).forEach((cause, i) => {
      const child = children[i];
      if (!elements.includes(child.name)) return;
      if (cause) source.warn(child.offset, `<${child.name}> ${cause}`);
      visit(child);
    });
  };
  visit(root);
}
