import { DriverStatus, type Body, type Reframing } from '@kinema/movement-core';
import { endGlide } from './glide';
import { Visit } from './leaf';
import { MovementScript } from './movement-script';
import { Run } from './run';

/** Takes the running commands into the world's frame, and notes the old one for the commands that are still to come. */
export const scriptReframing: Reframing = {
  component: MovementScript,
  convert(world, row, change) {
    const scripts = world.storage(MovementScript);
    const { columns } = scripts;
    const { routine, root } = columns.script[row];
    if (!routine.isAbsolute && change.angle === 0) return false;
    endGlide(columns, row);
    change.movePlace(columns.originX, columns.originY, row);
    change.turnWay(columns.coastX, columns.coastY, row);
    change.turnWay(columns.headingX, columns.headingY, row);
    columns.frameAngle[row] += change.angle;
    columns.steady[row] = 0;
    if (columns.status[row] === DriverStatus.fresh || columns.frames[row].length === 0) return true;
    // The world's own run may be in use, by a command that has destroyed the parent.
    const run = Object.assign(new Run(world), {
      state: columns.frames[row],
      target: columns.target[row],
      places: change,
      rotation: 0,
      dt: 0,
    });
    // A command that knows of no frames is told of a shift instead.
    const [x, y] = [columns.exactX[row] + change.shift.x, columns.exactY[row] + change.shift.y];
    run.body = { entity: scripts.entityAt(row), row, x, y, dx: 0, dy: 0, dt: 0, span: 0 } as Body;
    Object.assign(run.shift, change.shift);
    root.visit(run, 0, Visit.Reframe);
    return true;
  },
};
