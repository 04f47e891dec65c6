import boss from '../../../../examples/files/boss.json?raw';
import snake from '../../../../examples/files/snake.json?raw';
import spellCard from '../../../../examples/files/spell-card.json?raw';
import stage from '../scenes/stage/stage.json?raw';
import { SceneDocument } from './model/document';
import { Draft } from './model/draft';
import starter from './starter.json?raw';

const lasting = (text: string, seconds: number) => (): string =>
  new Draft(SceneDocument.of(text)!).set(['length'], seconds).document.text;

/** By address. */
export const examples = new Map([
  ['starter', { title: 'A path, a route and a script', text: () => starter }],
  ['snake', { title: 'A snake', text: lasting(snake, 20) }],
  ['boss', { title: 'A boss with turrets', text: lasting(boss, 20) }],
  ['spell-card', { title: 'A spell card', text: lasting(spellCard, 5) }],
  ['stage', { title: 'The whole stage', text: () => stage }],
]);
