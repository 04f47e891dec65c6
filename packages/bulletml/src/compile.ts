import { describeValue, suggest } from '@kinema/ecs-core';
import type { SourceText, XmlNode } from '@kinema/movement-core';
import { compileExpression, type Expression } from './expression';
import { warnOfOddities } from './oddities';
import type { Amount, Block, Bullet, Command, Fire, Mode, Program, Use } from './program';

const labelled = ['action', 'bullet', 'fire', 'actionRef', 'bulletRef', 'fireRef'];
const elements = [
  ...labelled,
  ...'bulletml changeDirection changeSpeed accel wait vanish repeat direction speed horizontal vertical term times param'.split(
    ' ',
  ),
];
const steps = ['absolute', 'relative', 'sequence'];
const types: Record<string, string[] | undefined> = {
  bulletml: ['none', 'vertical', 'horizontal'],
  direction: ['aim', ...steps],
  speed: steps,
  horizontal: steps,
  vertical: steps,
};

const ZERO: Expression = () => 0;
const first = (node: XmlNode, name: string): XmlNode | undefined =>
  node.children.find((child) => child.name === name);
const all = (node: XmlNode, name: string): XmlNode[] => node.children.filter((child) => child.name === name);

/** Turns a document into a program, and notes every fault in it. */
export class Compiler {
  private readonly blocks: Block[] = [];
  private readonly compiled = new Map<XmlNode, unknown>();
  /** By element name and label. Of two definitions, the later wins. */
  private readonly definitions = new Map<string, Map<string, XmlNode>>(
    ['action', 'bullet', 'fire'].map((name) => [name, new Map()]),
  );
  private readonly tops: XmlNode[] = [];
  private readonly links: (() => void)[] = [];

  constructor(private readonly source: SourceText) {}

  program(root: XmlNode): Program {
    if (root.name !== 'bulletml')
      this.source.stop(root.offset, `is not BulletML: its root is <${root.name}>, not <bulletml>`);
    this.survey(root);
    warnOfOddities(this.source, root, elements);
    for (const node of root.children) if (this.definitions.has(node.name)) this.definition(node);
    const entries = this.tops.map((node) =>
      this.block(() => [
        { kind: 'action', use: { target: this.definition<Block>(node), params: undefined } },
      ]),
    );
    // References are joined up last, so that a long chain of them takes no stack.
    for (const link of this.links) link();
    if (entries.length === 0)
      this.source.warn(root.offset, 'has no <action> whose label begins with "top", so it does nothing');
    return {
      horizontal: root.attributes.type === 'horizontal',
      blocks: this.blocks,
      entries,
      labels: [...this.definitions.get('bullet')!.keys()],
    };
  }

  private survey(node: XmlNode): void {
    const { name, offset, attributes } = node;
    const { label, type } = attributes;
    if (!elements.includes(name))
      return this.source.fault(offset, `<${name}> is not an element of BulletML. ${suggest(name, elements)}`);
    if (type !== undefined && !types[name]?.includes(type))
      this.source.fault(
        offset,
        `<${name}> cannot have type ${describeValue(type)}. ${suggest(type, types[name] ?? [])}`,
      );
    if (label !== undefined && !labelled.includes(name))
      this.source.warn(offset, `<${name}> has a label, which nothing can refer to`);
    if (label !== undefined) this.definitions.get(name)?.set(label, node);
    if (name === 'action' && label?.startsWith('top')) this.tops.push(node);
    for (const child of node.children) this.survey(child);
  }

  private block(commands: () => Command[]): Block {
    const block: Block = { id: this.blocks.length, commands: [] };
    this.blocks.push(block);
    for (const command of commands()) block.commands.push(command);
    return block;
  }

  private definition<T extends Block | Bullet | Fire>(node: XmlNode): T {
    if (!this.compiled.has(node)) {
      const made =
        node.name === 'action'
          ? this.block(() => this.commands(node.children))
          : node.name === 'bullet'
            ? this.bullet(node)
            : this.fire(node);
      this.compiled.set(node, made);
    }
    return this.compiled.get(node) as T;
  }

  private use<T extends Block | Bullet | Fire>(node: XmlNode): Use<T> {
    if (!node.name.endsWith('Ref')) return { target: this.definition<T>(node), params: undefined };
    const use: Use<T> = {
      target: undefined!,
      params: all(node, 'param').map((param) => this.expression(param)),
    };
    const [kind, label = ''] = [node.name.slice(0, -3), node.attributes.label];
    const table = this.definitions.get(kind)!;
    if (table.has(label)) this.links.push(() => (use.target = this.definition<T>(table.get(label)!)));
    else
      this.source.fault(
        node.offset,
        `<${node.name}> names no <${kind}> (got ${describeValue(label)}). ${suggest(label, [...table.keys()])}`,
      );
    return use;
  }

  private bullet(node: XmlNode): Bullet {
    const roots = this.block(() => this.commands([...all(node, 'action'), ...all(node, 'actionRef')]));
    return {
      label: node.attributes.label,
      direction: this.amount(node, 'direction'),
      speed: this.amount(node, 'speed'),
      roots,
    };
  }

  private fire(node: XmlNode): Fire {
    const bullet =
      first(node, 'bullet') ??
      first(node, 'bulletRef') ??
      this.source.fault(node.offset, '<fire> needs a <bullet> or a <bulletRef>');
    return {
      direction: this.amount(node, 'direction'),
      speed: this.amount(node, 'speed'),
      bullet: (bullet && this.use<Bullet>(bullet))!,
    };
  }

  private commands(nodes: readonly XmlNode[]): Command[] {
    return nodes.flatMap((node) => this.command(node) ?? []);
  }

  private command(node: XmlNode): Command | undefined {
    const { name } = node;
    const part = (child: string): Expression => this.expression(this.need(node, child));
    switch (name) {
      case 'action':
      case 'actionRef':
        return { kind: 'action', use: this.use<Block>(node) };
      case 'fire':
      case 'fireRef':
        return { kind: 'fire', use: this.use<Fire>(node) };
      case 'wait':
        return { kind: 'wait', beats: this.expression(node) };
      case 'vanish':
        return { kind: 'vanish' };
      case 'accel':
        return {
          kind: name,
          term: part('term'),
          horizontal: this.amount(node, 'horizontal'),
          vertical: this.amount(node, 'vertical'),
        };
      case 'changeDirection':
      case 'changeSpeed': {
        const child = name === 'changeSpeed' ? 'speed' : 'direction';
        return (
          this.need(node, child) && { kind: name, term: part('term'), amount: this.amount(node, child)! }
        );
      }
      case 'repeat': {
        // Everything after the action joins the body, as in the reference.
        const action = first(node, 'action') ?? first(node, 'actionRef') ?? this.need(node, 'action');
        const body = action
          ? node.children.slice(node.children.indexOf(action)).filter((child) => child.name !== 'times')
          : [];
        return { kind: name, times: part('times'), body: this.block(() => this.commands(body)) };
      }
      default:
        return undefined;
    }
  }

  private need(node: XmlNode, name: string): XmlNode | undefined {
    return first(node, name) ?? this.source.fault(node.offset, `<${node.name}> needs a <${name}>`);
  }

  private amount(parent: XmlNode, name: string): Amount | undefined {
    const node = first(parent, name);
    if (!node) return undefined;
    const mode = (node.attributes.type ?? types[name]![0]) as Mode;
    if (node.text.trim() !== '') return { mode, value: this.expression(node) };
    // BulletMLLib takes it so, and an empty aim has no other meaning.
    if (mode !== 'aim') this.source.warn(node.offset, `<${name}> is empty, and counts as 0`);
    return { mode, value: ZERO };
  }

  private expression(node: XmlNode | undefined): Expression {
    const result = node ? compileExpression(node.text) : ZERO;
    if (typeof result !== 'string') return result;
    this.source.fault(
      node!.offset,
      `<${node!.name}> has a bad expression, ${describeValue(node!.text.trim())}: ${result}`,
    );
    return ZERO;
  }
}
