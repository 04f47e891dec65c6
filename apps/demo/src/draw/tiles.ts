import type { World } from '@kinema/ecs-core';
import { Position, type Loop, type Point } from '@kinema/movement-core';
import { gridOf, Platform, TileMap, type Tile } from '@kinema/terrain';
import type { Graphics } from 'pixi.js';
import { WIDTH } from '../scenes/scene';

const [ROCK, EDGE, BRICK, MORTAR, PLANK, SPIKES, LIFT] = [
  0x232c4d, 0x6f86d6, 0xa8603c, 0x4a2a1c, 0xc99a5b, 0xff4f7e, 0x8ea2e8,
];

function drawTile(
  pen: Graphics,
  tile: Tile,
  isOpenAbove: boolean,
  { x, y }: Point,
  width: number,
  height: number,
): void {
  const [left, right] = [tile.left, tile.right].map((share) => y + height * (1 - share));
  if (tile.kind === 'spikes')
    pen
      .poly([0, 1, 2, 3, 4].flatMap((i) => [x + (i * width) / 4, y + height * (i % 2 ? 0.3 : 1)]))
      .fill(SPIKES);
  else if (tile.shape === 'oneWay') pen.rect(x + 1, y, width - 2, 7).fill(PLANK);
  else if (tile.kind === 'brick') {
    pen.rect(x, y, width, height).fill(MORTAR);
    for (const [across, down, share] of [
      [0, 0, 1],
      [0, 0.5, 0.5],
      [0.5, 0.5, 0.5],
    ])
      pen.rect(x + across * width + 1, y + down * height + 1, share * width - 2, height / 2 - 2).fill(BRICK);
  } else if (tile.shape === 'solid') {
    pen.poly([x, left, x + width, right, x + width, y + height, x, y + height]).fill(ROCK);
    if (isOpenAbove) pen.poly([x, left, x + width, right, x + width, right + 3, x, left + 3]).fill(EDGE);
  }
}

/** Draws a world's maps and platforms, as far as they are in a view whose left edge is at `viewX`. */
export function drawTerrain(pen: Graphics, world: World, loop: Loop, viewX = 0): void {
  for (const entity of world.view(Platform)) {
    const [{ x, y }, { width, height }] = [loop.positionOf(entity)!, world.get(entity, Platform)!];
    pen.roundRect(x - width / 2, y - height / 2, width, height, 4).fill(LIFT);
  }
  for (const entity of world.view(TileMap)) {
    const [{ map, cells }, corner] = [gridOf(world, entity), world.get(entity, Position)!];
    const { columns, rows, tileWidth, tileHeight, tiles } = map;
    const first = Math.max(Math.floor((viewX - corner.x) / tileWidth), 0);
    for (let column = first; column < Math.min(first + WIDTH / tileWidth + 1, columns); column++) {
      for (let row = 0, above: Tile | undefined; row < rows; row++) {
        const tile = tiles[cells[row * columns + column]];
        const at = { x: corner.x + column * tileWidth, y: corner.y + row * tileHeight };
        if (tile !== tiles[0]) drawTile(pen, tile, above?.shape !== 'solid', at, tileWidth, tileHeight);
        above = tile;
      }
    }
  }
}
