import { defineCache, type World } from '@kinema/ecs-core';
import {
  clocksOf,
  coastRows,
  cos,
  DriverPriority,
  FrameChange,
  Halt,
  haltFor,
  hypot,
  MAX_COMMANDS_AT_ONCE,
  MotionStopped,
  noteTravel,
  Position,
  positionRows,
  sin,
  TIME_EPSILON,
  Velocity,
  type Body,
  type Driver,
} from '@kinema/movement-core';
import { ScriptFinished } from './events';
import { endGlide, writeBack } from './glide';
import { glideKernel } from './glide-kernel';
import { Visit, type Node } from './leaf';
import { MovementScript } from './movement-script';
import { Run } from './run';

/** Seconds. Less than this does not count as time passing, so a loop of vanishing waits meets the limit too. */
const NOTICEABLE = 1e-3;

/** Keeps an endless loop from hanging on a step of years. */
const MOST_IN_A_STEP = 50 * MAX_COMMANDS_AT_ONCE;

const Runs = defineCache('kinema/script-run', (world) => new Run(world));

/** Cuts the body's time at every moment when a command ends, so that none is lost. Returns true if the script ends. */
function play(run: Run, root: Node): boolean {
  const { body, coast } = run;
  for (let countedFrom = body.dt, total = 0; ;) {
    run.horizon = Infinity;
    const ended = root.settle(run, 0);
    run.heard = '';
    body.dx = body.dy = 0;
    if (ended) return true;
    const reaches = run.horizon <= body.dt + TIME_EPSILON;
    run.dt = reaches ? run.horizon : body.dt;
    run.steady = true;
    run.glide.clear();
    body.x += coast.x * run.dt;
    body.y += coast.y * run.dt;
    root.visit(run, 0, Visit.Advance);
    body.dt = Math.max(body.dt - run.dt, 0);
    run.horizon -= run.dt;
    if (!reaches) return false;
    if (countedFrom - body.dt >= NOTICEABLE) {
      countedFrom = body.dt;
      if ((total += run.commands) > MOST_IN_A_STEP) {
        throw new Halt(
          'LIMIT_EXCEEDED',
          `ran past the limit of ${MOST_IN_A_STEP} commands in one step. Take shorter steps`,
        );
      }
      run.commands = 0;
    }
  }
}

function load(run: Run, body: Body, root: Node): void {
  const columns = run.world.storage(MovementScript).columns;
  const { row, turn } = body;
  const { coast } = run;
  endGlide(columns, row);
  run.body = body;
  run.target = columns.target[row];
  run.state = columns.frames[row];
  run.signals = columns.signals[row];
  run.commands = run.params = 0;
  run.sharesCoast = false;
  run.random.seed = columns.seed[row];
  run.heading.x = columns.headingX[row];
  run.heading.y = columns.headingY[row];
  const { rotation, originX, originY, frameAngle } = columns;
  const left = originX[row] !== 0 || originY[row] !== 0 || frameAngle[row] !== 0;
  run.places = left ? new FrameChange(originX[row], originY[row], frameAngle[row], run.shift) : undefined;
  run.rotation = (rotation[row] < Infinity ? rotation[row] : 0) + frameAngle[row];
  coast.x = columns.coastX[row];
  coast.y = columns.coastY[row];
  if (turn === 'start') {
    coast.x = body.interrupts ? 0 : body.dx;
    coast.y = body.interrupts ? 0 : body.dy;
    if (run.rotation !== 0) run.head(cos(run.rotation), sin(run.rotation));
    while (run.state.length < root.size) run.state.push(0);
    return root.enter(run, 0);
  }
  // A velocity that the game or another driver set becomes the lasting one, unless a move is deciding the velocity.
  const coasting = coast.x === columns.exactDx[row] && coast.y === columns.exactDy[row];
  if (coasting && !(turn === 'resume' && columns.keepVelocity[row] === 1)) {
    coast.x = body.dx;
    coast.y = body.dy;
  }
  run.dt = columns.owed[row];
  if (run.dt > 0) root.visit(run, 0, Visit.CatchUp);
  run.shift.x = body.shiftX;
  run.shift.y = body.shiftY;
  if (body.shiftX !== 0 || body.shiftY !== 0) root.visit(run, 0, Visit.Reaim);
}

function advance(world: World, body: Body): boolean {
  const scripts = world.storage(MovementScript);
  const run = world.cache(Runs);
  const { entity, x, y } = body;
  const script = scripts.columns.script[body.row];
  const signals = scripts.columns.signals[body.row];
  let ended: boolean;
  try {
    load(run, body, script.root);
    ended = play(run, script.root);
  } catch (error) {
    const halt = haltFor(world, error);
    const message = `The script ${script.name ? `"${script.name}" ` : ''}of entity ${entity} was stopped: it ${halt.message}.`;
    world.emit(MotionStopped, { entity, code: halt.code, message });
    body.dx = body.dy = 0;
    return true;
  }
  body.dx += run.coast.x;
  body.dy += run.coast.y;
  // A plugin's command may have made structural changes, or even swapped the script.
  const row = scripts.rowOf(entity);
  const { columns } = scripts;
  if (row < 0 || columns.frames[row] !== run.state) return false;
  if (ended) noteTravel(world, entity, hypot(body.x - x, body.y - y));
  if (ended) world.emit(ScriptFinished, { entity, script });
  const signalled = columns.signals[row] === signals ? '' : columns.signals[row].slice(signals.length);
  columns.seed[row] = run.random.seed;
  columns.headingX[row] = run.heading.x;
  columns.headingY[row] = run.heading.y;
  columns.coastX[row] = run.coast.x;
  columns.coastY[row] = run.coast.y;
  columns.signals[row] = run.signals + signalled;
  columns.steady[row] = run.steady && signalled === '' ? run.horizon : 0;
  columns.owed[row] = 0;
  if (!ended && columns.signals[row] === '') run.glide.begin(columns, row);
  return ended;
}

function advanceSome(world: World, dt: number, from: number, to: number): number {
  const scripts = world.storage(MovementScript);
  const { columns } = scripts;
  if (columns.glide[columns.todo[from]] === 0) return from;
  const positions = world.storage(Position);
  const scaled = clocksOf(world).fillRates(scripts, columns.rate);
  positionRows(world, scripts);
  return world
    .kernel(glideKernel)
    .glide(
      from,
      to,
      dt,
      scaled,
      positions.grouped,
      columns,
      positions.columns,
      world.storage(Velocity).columns,
    );
}

export function saveGlides(world: World): void {
  const { size, columns } = world.storage(MovementScript);
  for (let row = 0; row < size; row++) writeBack(columns, row);
}

export const scriptDriver: Driver = {
  component: MovementScript,
  priority: DriverPriority.script,
  advance,
  advanceAll: (world, dt) => coastRows(world, world.storage(MovementScript), dt),
  advanceSome,
};
