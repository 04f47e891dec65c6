import { createWorld, defineAttachment, definePrefab } from '@kinema/ecs-core';
import { emitters, Fired, Shootable } from '@kinema/emitter';
import { createLoop, Facing, Lifetime, lifetimes, Position } from '@kinema/movement-core';
import { Homing, Orbit, steeringMovement } from '@kinema/movement-steering';
import { Application, Graphics, Sprite } from 'pixi.js';

/** @type {import('@kinema/ecs-core').Attachment<Sprite>} An attachment holds an object of the game's. */
const Picture = defineAttachment('Picture');

async function main() {
  const app = new Application();
  await app.init({ width: 800, height: 450, background: '#181c2a' });
  document.body.append(app.canvas);
  const dart = app.renderer.generateTexture(new Graphics().poly([20, 6, 0, 12, 0, 0]).fill('#fa4'));
  const disc = app.renderer.generateTexture(new Graphics().circle(0, 0, 14).fill('#6cf'));
  /** @param {import('pixi.js').Texture} texture */
  const pictureOf = (texture) => Picture(app.stage.addChild(new Sprite({ texture, anchor: 0.5 })));

  const world = createWorld().use(emitters()).use(steeringMovement()).use(lifetimes());
  const target = world.spawn(
    Position(),
    Orbit({ centerX: 480, centerY: 225, radius: 150, turnRate: 1, angle: 0 }),
    pictureOf(disc),
  );
  const missile = definePrefab(
    'missile',
    Homing({ turnRate: 2.5, delay: 0.3 }),
    Facing({ toward: 'velocity' }),
    Lifetime({ duration: 3 }),
  );
  const gun = Shootable({
    prefab: missile,
    target,
    interval: 0.6,
    pattern: 'fan',
    count: 5,
    spread: 2,
    speed: 240,
  });
  world.spawn(Position({ x: 60, y: 225 }), gun, pictureOf(disc));

  // A prefab is plain data, so a shot gets its sprite when it has been fired, and the sprite goes with its entity.
  const status = /** @type {HTMLElement} */ (document.querySelector('#status'));
  let spent = 0;
  world.on(Fired, ({ shots }) => {
    for (const shot of shots) if (world.isAlive(shot)) world.add(shot, pictureOf(dart));
  });
  world.onRemove(Picture, (entity) => {
    world.get(entity, Picture)?.destroy();
    status.textContent = `Missiles spent: ${++spent}`;
  });

  const loop = createLoop(world, { hz: 60, evenSteps: true });
  app.ticker.add((ticker) => {
    loop.advance(ticker.elapsedMS / 1000);
    world.view(Picture).each((entity, sprite) => {
      loop.positionOf(entity, sprite.position);
      sprite.rotation = world.get(entity, Facing)?.angle ?? 0;
    });
  });
}

main();
