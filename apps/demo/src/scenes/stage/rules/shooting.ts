// The one shooting system, for the player, the pod, enemies and turrets alike. It only holds the trigger and sets the
// pace: the shots themselves are `Shootable`'s.
import { bool, defineComponent, definePlugin, f64, type World } from '@kinema/ecs-core';
import { emitters, Shootable } from '@kinema/emitter';
import { parentOf, Position, Stage } from '@kinema/movement-core';
import { HEIGHT, WIDTH } from '../../scene';
import { defineTimed, runningOut } from './timed';

/** Fires its entity's gun every `interval` seconds, while the trigger is held and it is on the screen. */
export const Weapon = defineComponent('Weapon', { interval: f64(1, { above: 0 }), trigger: bool(true) });

/** Doubles the rate of fire of an entity, and of those that ride on it. */
export const RapidFire = defineTimed('RapidFire');

function shoot(world: World): void {
  world.view(Weapon, Shootable, Position).each((entity, { interval, trigger }, gun, { x, y }) => {
    const active = trigger && x > 0 && x < WIDTH && y > 0 && y < HEIGHT;
    const pace =
      world.has(entity, RapidFire) || world.has(parentOf(world, entity), RapidFire) ? interval / 2 : interval;
    if (gun.active !== active || gun.interval !== pace)
      world.set(entity, Shootable, { active, interval: pace });
  });
}

export const shooting = definePlugin({
  name: 'demo/shooting',
  requires: [emitters()],
  components: [Weapon, RapidFire],
  systems: [{ name: 'shoot', stage: Stage.control, run: shoot }, runningOut(RapidFire)],
});
