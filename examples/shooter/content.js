// What the stage is made of. All of it is immutable data, so any number of worlds can share it.
import { Collider, Targeting } from '@kinema/collision';
import { defineComponent, definePrefab, defineTag, f32, i32, text, u32 } from '@kinema/ecs-core';
import { Formation, Shootable } from '@kinema/emitter';
import { BezierPath, cubicPath, splinePath } from '@kinema/movement-bezier';
import { Bounds, Position, Velocity } from '@kinema/movement-core';
import { Homing, Seek } from '@kinema/movement-steering';

export const WIDTH = 480,
  HEIGHT = 640,
  GRAZE_RADIUS = 20;
export const Look = defineComponent('Look', { radius: f32(), color: text() });
export const Ship = defineComponent('Ship', { player: u32(), lives: u32(3), safeTicks: u32() });
export const Enemy = defineComponent('Enemy', { health: i32(4) });
export const Boss = defineComponent('Boss', { phase: u32() });
export const Bullet = defineTag('Bullet');
export const Grazed = defineTag('Grazed');
export const Pickup = defineTag('Pickup');

const UP = -Math.PI / 2;
const onStage = Bounds({ left: -16, top: -16, right: WIDTH + 16, bottom: HEIGHT + 16, enterWithin: 3 });
const hurtsEnemies = Collider({ radius: 4, hits: 'enemy', hitsLeft: 1 });
const aimsAtShips = Targeting({ layer: 'ship', activates: true });

const shot = definePrefab('shot', Look({ radius: 3, color: '#48a' }), hurtsEnemies, onStage);
const missile = definePrefab(
  'missile',
  Look({ radius: 4, color: '#5e9' }),
  hurtsEnemies,
  onStage,
  Targeting({ layer: 'enemy' }),
  Homing({ turnRate: 6, delay: 0.15, duration: 2 }),
);
export const cannon = Shootable({
  prefab: shot,
  interval: 0.1,
  speed: 700,
  angle: UP,
  pattern: 'fan',
  count: 3,
});
export const launcher = Shootable({
  prefab: missile,
  interval: 0.6,
  speed: 320,
  angle: UP,
  pattern: 'fan',
  count: 2,
  spread: 2,
});

export const pickup = definePrefab(
  'pickup',
  Pickup,
  Look({ radius: 5, color: 'gold' }),
  Collider({ radius: 5, layer: 'pickup' }),
  Velocity({ dy: 90 }),
  onStage,
  Targeting({ layer: 'ship', within: 160 }),
  Seek({ speed: 420, acceleration: 500 }),
);

/** @param {string} color */
const bullet = (color) =>
  definePrefab(
    `${color} bullet`,
    Bullet,
    Look({ radius: 3, color }),
    Collider({ radius: 2.5, layer: 'bullet' }),
    onStage,
  );

const swoop = cubicPath({ x: 60, y: -20 }, { x: 60, y: 380 }, { x: 380, y: 300 }, { x: WIDTH + 30, y: 80 });
export const waves = [0, 1, 2, 3].map((wave) =>
  Formation({
    count: 8,
    interval: 0.3,
    delay: 0.5 + 2.5 * wave,
    destroyWhenDone: true,
    prefab: definePrefab(
      `fighter ${wave}`,
      Enemy(),
      Look({ radius: 11, color: 'tomato' }),
      onStage,
      Collider({ radius: 11, layer: 'enemy' }),
      aimsAtShips,
      BezierPath({ path: swoop, speed: 170, end: 'continue', mirrorX: wave % 2 === 1, pivotX: WIDTH / 2 }),
      Shootable({
        prefab: bullet('orange'),
        delay: 0.6,
        interval: 1.2,
        speed: 150,
        pattern: 'fan',
        count: 3,
      }),
    ),
  }),
);

const hover = splinePath(
  [
    { x: 240, y: 150 },
    { x: 300, y: 190 },
    { x: 240, y: 220 },
    { x: 180, y: 190 },
  ],
  { closed: true },
);
export const boss = definePrefab(
  'boss',
  Boss(),
  Enemy(),
  Position({ x: 240, y: -40 }),
  Look({ radius: 30, color: 'crimson' }),
  Collider({ radius: 30, layer: 'enemy' }),
);
export const bossHover = BezierPath({ path: hover, speed: 30, end: 'loop' });

/** @param {string} color @param {number} count @param {number} interval @param {number} speed @param {number} turn */
const spiral = (color, count, interval, speed, turn) => [
  Shootable({
    prefab: bullet(color),
    pattern: 'spiral',
    count,
    interval,
    speed,
    turn,
    radius: 30,
    delay: 1.5,
  }),
];
const sniper = [
  aimsAtShips,
  Shootable({ prefab: bullet('orange'), pattern: 'fan', count: 5, speed: 170, delay: 1.5 }),
];

/** An entity holds one `Shootable`, so each gun is the components of a child of the boss. */
export const phases = [
  { health: 500, guns: [spiral('violet', 18, 0.14, 95, 0.11), sniper] },
  { health: 550, guns: [spiral('hotpink', 30, 0.12, 62, 0.07), spiral('cyan', 25, 0.12, 75, -0.09), sniper] },
];
