// Kinema on work that is more like a game's: worn storage, churn, a mixed scene, and a system of the user's own.
import {
  columnsOf,
  createWorld,
  definePrefab,
  type ComponentValue,
  type Entity,
  type World,
  type WorldOptions,
} from '@kinema/ecs-core';
import { bezierMovement } from '@kinema/movement-bezier';
import { Frozen, movementCore, Position, TimeScale, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { scriptedMovement } from '@kinema/movement-script';
import { sineMovement } from '@kinema/movement-sine';
import {
  churner,
  DT,
  kindOf,
  mover,
  movers,
  rateOf,
  wearing,
  type Contestant,
  type Mover,
  type Trial,
} from '../work';
import { fullWorld } from '../motions/plugins';
import { following, moving, scripted, swaying, trialOf } from './kinema';

const launch = (world: World, { x, y, dx, dy }: Mover): Entity =>
  world.spawn(Position({ x, y }), Velocity({ dx, dy }));

function churningInBatches(world: World, count: number): Trial {
  const bullet = definePrefab('bullet', Position(), Velocity());
  const entities = Float64Array.from(movers(count), (data) => launch(world, data));
  const [doomed, x, y, dx, dy] = Array.from({ length: 5 }, () => new Float64Array(count / 50));
  const indexes = new Int32Array(count / 50);
  let listed = 0;
  const list = churner(count, (index, data) => {
    doomed[listed] = entities[index];
    x[listed] = data.x;
    y[listed] = data.y;
    dx[listed] = data.dx;
    dy[listed] = data.dy;
    indexes[listed++] = index;
  });
  function step(): void {
    listed = 0;
    list();
    world.destroyMany(doomed);
    const born = world.spawnMany(
      bullet,
      listed,
      columnsOf(Position, { x, y }),
      columnsOf(Velocity, { dx, dy }),
    );
    for (let i = 0; i < listed; i++) entities[indexes[i]] = born[i];
    world.step(DT);
  }
  return { ...trialOf(world, entities), step };
}

export function gamesOn(backend: WorldOptions['backend']): Contestant {
  const plainWorld = (): World => createWorld({ backend }).use(linearMovement()).use(sineMovement());
  const worn =
    (valuesOf: (data: Mover) => ComponentValue[]) =>
    (count: number): Trial => {
      const world = plainWorld();
      const entities = movers(count).map((data) => world.spawn(...valuesOf(data)));
      // A component that is added later than the others leaves its storage in an order of its own.
      wearing(count).forEach((index, turn, all) => {
        world.destroy(entities[index]);
        entities[index] = world.spawn(...valuesOf(mover(index)));
        const other = all[(turn * 31) % all.length];
        const last = valuesOf(mover(other)).at(-1)!;
        world.remove(entities[other], last.component);
        world.add(entities[other], last);
      });
      entities.forEach((entity, index) => {
        if (rateOf(index) < 1)
          world.add(
            entity,
            rateOf(index) === 0 ? Frozen({ duration: 1e6 }) : TimeScale({ factor: rateOf(index) }),
          );
      });
      return trialOf(world, entities);
    };
  const churning =
    (spawn: (world: World, data: Mover) => Entity, makeWorld = plainWorld) =>
    (count: number): Trial => {
      const world = makeWorld();
      const entities = movers(count).map((data) => spawn(world, data));
      const churn = churner(count, (index, data) => {
        world.destroy(entities[index]);
        entities[index] = spawn(world, data);
      });
      return { ...trialOf(world, entities), step: () => (churn(), world.step(DT)) };
    };
  return {
    wornLinear: worn(moving),
    wornSine: worn(swaying),
    churn: (count) => churningInBatches(plainWorld(), count),
    singleChurn: churning(launch),
    singleChurnAmongPlugins: churning(launch, () => fullWorld(backend)),
    linearAmongPlugins(count) {
      const world = fullWorld(backend);
      return trialOf(
        world,
        movers(count).map((data) => launch(world, data)),
      );
    },
    sineChurn: churning((world, data) => world.spawn(...swaying(data))),
    mixed(count) {
      const world = [sineMovement(), bezierMovement(), scriptedMovement()].reduce(
        (made, plugin) => made.use(plugin),
        createWorld({ backend }),
      );
      const makers = { linear: moving, sine: swaying, path: following(true), script: scripted() };
      return trialOf(
        world,
        Array.from({ length: count }, (_, index) =>
          world.spawn(...makers[kindOf(index)](mover(index), index)),
        ),
      );
    },
    each(count) {
      const world = createWorld({ backend }).use(movementCore());
      const entities = movers(count).map((data) => world.spawn(...moving(data)));
      const step = (): void =>
        world.view(Position, Velocity).each((_, position, velocity) => {
          position.x += velocity.dx * DT;
          position.y += velocity.dy * DT;
        });
      return { ...trialOf(world, entities), step };
    },
  };
}
