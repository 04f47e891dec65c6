import type { ComponentHooks, Entity, World } from '@kinema/ecs-core';
import { noteStart, Position, TIME_EPSILON, type Reframing } from '@kinema/movement-core';
import { AS_DRAWN, BezierPath, RELATIVE, TRANSFORMED } from './bezier-path';
import { LoadedTables } from './loaded-tables';
import { placingOf, secondsFor } from './placing';

/** Works out the hidden fields from the public ones. `given` is what a `set` changed. */
function prepare(world: World, entity: Entity, given?: Record<string, unknown>): void {
  const paths = world.storage(BezierPath);
  const row = paths.rowOf(entity);
  const values = world.get(entity, BezierPath)!;
  const { columns } = paths;
  const { xx, xy, yx, yy, originX, originY } = placingOf(values);
  const turned =
    xx !== columns.xx[row] || xy !== columns.xy[row] || yx !== columns.yx[row] || yy !== columns.yy[row];
  if (given?.path && given.progress === undefined) columns.progress[row] = 0;
  if (given?.path || values.end !== 'pingPong') columns.returning[row] = 0;
  // A relative path that is swapped or turned goes on from where the entity stands.
  if (!values.relative || turned || given?.path) columns.anchored[row] = 0;
  if (!columns.anchored[row]) [columns.originX[row], columns.originY[row]] = [originX, originY];
  [columns.xx[row], columns.xy[row], columns.yx[row], columns.yy[row]] = [xx, xy, yx, yy];
  const asDrawn = xx === 1 && yy === 1 && xy === 0 && originX === 0 && originY === 0;
  columns.placing[row] = values.relative ? RELATIVE : asDrawn ? AS_DRAWN : TRANSFORMED;
  const seconds = secondsFor(values);
  columns.pace[row] = (columns.returning[row] ? -1 : 1) * (seconds > TIME_EPSILON ? 1 / seconds : Infinity);
  // The kernel leaves the row alone until the driver has looked at it.
  columns.limit[row] = columns.progress[row];
  world.cache(LoadedTables).load(row);
}

/** Where an absolute path began the tick was not looked up, and one that turns relative within the tick needs it. */
function startHere(world: World, entity: Entity): void {
  const paths = world.storage(BezierPath);
  noteStart(paths.columns, paths.rowOf(entity), world.get(entity, Position) ?? { x: 0, y: 0 });
}

export const pathHooks: ComponentHooks = {
  component: BezierPath,
  onAdd: (world, entity) => prepare(world, entity),
  onSet(world, entity, before, given) {
    prepare(world, entity, given);
    if (given.relative && !before.relative) startHere(world, entity);
  },
};

/** A relative path goes along with any shift, and has only to be turned. */
export const pathReframing: Reframing = {
  component: BezierPath,
  convert(world, row, change) {
    const entity = world.storage(BezierPath).entityAt(row);
    const { path, relative, rotation, pivotX, pivotY, offsetX, offsetY } = world.get(entity, BezierPath)!;
    if (relative && change.angle === 0) return false;
    const pivot = [pivotX ?? path.cubics[0][0].x, pivotY ?? path.cubics[0][0].y];
    const laid = [pivot[0] + offsetX, pivot[1] + offsetY];
    change.movePlace(laid, laid, 0, 1);
    const moved = relative ? {} : { offsetX: laid[0] - pivot[0], offsetY: laid[1] - pivot[1] };
    world.set(entity, BezierPath, { rotation: rotation + change.angle, ...moved });
    return true;
  },
};
