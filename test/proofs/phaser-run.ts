// The mover with Phaser's own objects, in a page that has loaded Phaser.
import { createMover, Lifetime, lifetimes, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';

function play(scene) {
  let gone = 0;
  const mover = createMover({
    plugins: [linearMovement(), sineMovement(), lifetimes()],
    onGone: () => gone++,
  });
  const group = scene.add.group();
  const firstLife = () => [
    Velocity({ dx: 100 }),
    Wave({ amplitude: 50, frequency: 1 }),
    Lifetime({ duration: 1.5 }),
  ];
  const [dead, reborn] = [group.get(0, 0), group.get(0, 0)];
  const [bob, orphan] = [0, 1].map(() => scene.add.blitter(0, 0, '__WHITE').create(0, 0));
  for (const each of [dead, reborn, bob, orphan]) mover.move(each, ...firstLife());
  mover.advance(1);

  // It comes back before the mover's next frame.
  group.killAndHide(reborn);
  const isSame = group.get(7, 8).setActive(true) === reborn;
  mover.move(reborn, Velocity({ dy: 10 }));
  group.killAndHide(dead);
  bob.destroy();
  orphan.parent.destroy();
  mover.advance(1);
  return { isSame, reborn: [reborn.x, reborn.y], stopped: [dead.x, bob.x, orphan.x], gone };
}

export const run = (Phaser) =>
  new Promise((done) => {
    function create() {
      done(play(this));
    }
    new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio: { noAudio: true }, scene: { create } });
  });
