import { bezierMovement, BezierPath, cubicPath } from '@kinema/movement-bezier';
import { Bounds, bounds, createMover, Facing, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';
import Phaser from 'phaser';

const status = /** @type {HTMLElement} */ (document.querySelector('#status'));
let [left, popped] = [0, 0];

/** @type {import('@kinema/movement-core').Mover<Phaser.GameObjects.Shape>} */
const mover = createMover({
  plugins: [linearMovement(), sineMovement(), bezierMovement(), bounds()],
  onGone(shape) {
    shape.destroy();
    left++;
  },
});

class Sky extends Phaser.Scene {
  create() {
    const path = cubicPath({ x: 80, y: 380 }, { x: 200, y: -100 }, { x: 600, y: 550 }, { x: 720, y: 70 });
    const ship = this.add.triangle(80, 380, 32, 12, 0, 24, 0, 0, 0x66ccff);
    mover.move(ship, BezierPath({ path, speed: 260, end: 'pingPong' }), Facing({ toward: 'velocity' }));
    this.time.addEvent({ delay: 300, loop: true, callback: () => this.blow() });
  }

  blow() {
    const bubble = this.add.circle(Phaser.Math.Between(60, 740), 440, 16, 0xffaa44).setInteractive();
    mover.move(bubble, Velocity({ dy: -160 }), Wave({ amplitude: 24, frequency: 4 }), Bounds({ top: -16 }));
    // The mover notices by itself that Phaser has destroyed an object.
    bubble.on('pointerdown', () => {
      bubble.destroy();
      popped++;
    });
  }

  /**
   * @override
   * @param {number} _time
   * @param {number} delta Milliseconds.
   */
  update(_time, delta) {
    mover.advance(delta / 1000);
    status.textContent = `Click the bubbles. Popped: ${popped}. Got away: ${left}`;
  }
}

new Phaser.Game({
  width: 800,
  height: 450,
  backgroundColor: '#181c2a',
  scene: Sky,
  banner: false,
  audio: { noAudio: true },
});
