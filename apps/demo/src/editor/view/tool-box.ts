import type { Point } from '@kinema/movement-core';
import { button, element } from '../../ui/controls';
import { Pen } from '../model/pen';
import type { Revisable } from '../model/revision';
import { Brush, covers, type PlacedMap } from '../model/tiles';
import type { Tool } from '../model/tool';
import type { Board } from './board';

const ENDING = 'Click the last point again to finish, or the first to close it.';
const hints = {
  Select: '',
  Curve: `Click for each point, or drag to bend the curve there. ${ENDING}`,
  Route: `Click for each point. ${ENDING}`,
  Tiles: 'Drag to paint. A map grows to the right and downward.',
};
type ToolName = keyof typeof hints;

const usualTiles = new Map([
  ['#', 'solid'],
  ['.', 'empty'],
  ['-', 'one-way floor'],
  ['/', 'slope up'],
  ['\\', 'slope down'],
]);

export interface ToolActions {
  say(text: string): void;
  /** A pen has finished. */
  drawn(): void;
  /** Gives the scene a tile map, if it has none. */
  needMap(): void;
}

/** The buttons that choose what a press on the canvas does. */
export class ToolBox {
  /** `undefined` while presses choose and move things. */
  tool: Tool | undefined;
  readonly buttons = (Object.keys(hints) as ToolName[]).map((name) => button(name, () => this.choose(name)));
  /** What the tool has to say and to set, over the canvas. */
  readonly overlay: HTMLElement;
  private readonly hint = element('span');
  private readonly tile = element('select', { ariaLabel: 'Tile' });

  constructor(
    private readonly board: Board,
    private readonly pane: Revisable,
    private readonly actions: ToolActions,
  ) {
    this.overlay = element('div', { className: 'hint' }, this.tile, this.hint);
    this.choose('Select');
  }

  choose(name: ToolName): void {
    const onDone = (): void => {
      this.choose('Select');
      this.actions.drawn();
    };
    const pen = (section: 'paths' | 'routes'): Tool => new Pen(section, this.pane, onDone);
    if (name === 'Tiles') this.actions.needMap();
    const tools = {
      Select: () => undefined,
      Curve: () => pen('paths'),
      Route: () => pen('routes'),
      Tiles: () => new Brush(this.pane, (at) => this.aim(at)),
    };
    this.tool = tools[name]();
    for (const each of this.buttons) each.ariaPressed = String(each.textContent === name);
    this.hint.textContent = hints[name];
    [this.overlay.hidden, this.tile.hidden] = [name === 'Select', name !== 'Tiles'];
    const own = this.board.placedMaps.flatMap(({ map }) => map.tiles.filter(({ symbol }) => symbol !== ' '));
    const tiles = new Map([
      ...usualTiles,
      ...own.flatMap(({ symbol, kind, shape }) =>
        usualTiles.has(symbol) ? [] : [[symbol, kind || shape] as const],
      ),
    ]);
    this.tile.replaceChildren(
      ...[...tiles].map(([value, label]) => element('option', { value }, `${value} ${label}`)),
    );
  }

  /** The chosen entity's map, or else the one under the point, or else the first. */
  private aim(at: Point): { placed: PlacedMap; symbol: string } | undefined {
    const { placedMaps, selectedEntity, movers } = this.board;
    const chosen = movers.find(({ entity }) => entity === selectedEntity)?.map;
    const placed =
      placedMaps.find(({ name }) => name === chosen) ??
      placedMaps.filter((each) => covers(each, at)).at(-1) ??
      placedMaps.at(0);
    const symbol = this.tile.value;
    if (!placed) this.actions.say('There is no tile map to paint at this time. Insert one first.');
    else if (usualTiles.has(symbol) || placed.map.tiles.some((tile) => tile.symbol === symbol))
      return { placed, symbol };
    else this.actions.say(`The map ${placed.name} has no tile ${symbol}.`);
    return undefined;
  }
}
