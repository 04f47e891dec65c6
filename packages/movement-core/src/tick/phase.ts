// The whole tick. `npm run api` makes the table in docs/tick.md from these comments: a paragraph for what runs, and one for
// what is true afterwards. Games order their own systems by these numbers, so none may ever change.

/** Every place in a tick, in order. Give one to a system as its `stage`. */
export const Phase = {
  /**
   * Each entity's clock is worked out from `Frozen`, `TimeScale` and its parents.
   *
   * Afterwards: `deltaOf` gives an entity's seconds in this tick.
   */
  clocks: Number.MIN_SAFE_INTEGER,
  /**
   * Starting positions are recorded for swept colliders, the colliders that those can hit, solids and terrain.
   *
   * Afterwards: A push by any later system counts as part of their travel in this tick.
   */
  depart: Number.MIN_SAFE_INTEGER + 1,
  /**
   * `Targeting` picks targets.
   *
   * Afterwards: Guns, missiles and turrets know what to make for.
   */
  targets: 99,
  /**
   * Jumping, state machines, envelopes and homing decide velocities, and zones count down to their next update.
   *
   * Afterwards: Nothing has moved, and only steering is still to choose a velocity.
   */
  control: 100,
  /**
   * Seeking, fleeing, wandering and flocking add up to a velocity.
   *
   * Afterwards: Velocities are chosen.
   */
  urges: 101,
  /**
   * Children follow parents that the `control` stage has moved or turned.
   *
   * Afterwards: Every `Position` is the world position at which this tick's motion begins.
   */
  childrenStart: 198,
  /**
   * Guns, bounds, orbits, trails and riders note where things are, or ask for their travel to be recorded.
   *
   * Afterwards: Kinema knows where each of those entities began the tick.
   */
  record: 199,
  /**
   * Patrols are skipped if their zone has no update in this tick.
   *
   * Afterwards: It is settled which patrols this tick looks at.
   */
  rest: 199.25,
  /**
   * Offsets and parents are taken off, and drivers note where their entities begin.
   *
   * Afterwards: `Position` is the position beneath. A driver that is added from here on starts with the next tick.
   */
  lower: 199.5,
  /**
   * Tweens of `Position` note where their entities begin. Entities with `Follow` note whether a driver is moving them.
   *
   * Afterwards: Nothing has moved yet.
   */
  lowered: 199.75,
  /**
   * Linear movement, with acceleration, drag and polar motion.
   *
   * Afterwards: Entities have moved by their velocities.
   */
  base: 200,
  /**
   * `SineWave`.
   *
   * Afterwards: An entity that has no driver is at its new position, before offsets and parents.
   */
  modify: 300,
  /**
   * BulletML emitters that do not move themselves run their patterns.
   *
   * Afterwards: Their bullets are queued.
   */
  patterns: 399,
  /**
   * Drivers, which override `base` and `modify`: patrols, navigators, orbits, trails, scripts, BulletML bullets and paths.
   *
   * Afterwards: Every entity but a follower is at its new position beneath.
   */
  drive: 400,
  /**
   * Tweens and springs write their fields.
   *
   * Afterwards: Every tweened field has its value for the end of this tick.
   */
  tweens: 450,
  /**
   * Offsets such as `Wave` are added. Then followers, facing and parents are placed.
   *
   * Afterwards: `Position` is the world position again.
   */
  offset: 500,
  /**
   * Entities that stand on an orbiting or trailing platform finish moving with it.
   *
   * Afterwards: Every motion has run. One that goes by a follower of another plugin, as an orbit round a member of a patrol group does, may still lag.
   */
  riders: 500.25,
  /**
   * `Separation` pushes apart the bodies that overlap.
   *
   * Afterwards: Every move that terrain is to look at has been made.
   */
  separation: 599,
  /**
   * Platforms push solids, and each solid is stopped where its travel meets terrain.
   *
   * Afterwards: No solid is inside terrain, and its `Contacts` are set.
   */
  terrain: 599.25,
  /**
   * State machines' timers fire, so that a state of 0.2 s has governed 0.2 s of movement.
   *
   * Afterwards: Machines are in the states that collision code should see.
   */
  timers: 599.5,
  /**
   * Nothing of Kinema's: the game's own collision code goes here.
   *
   * Afterwards: The game has pushed things apart, and reported its `Contacts`.
   */
  resolve: 600,
  /**
   * Riders note where their platforms are.
   *
   * Afterwards: What the game did to a platform will not be passed on to its riders.
   */
  recordPlatforms: 698.9,
  /**
   * `Bounds` that bounce or clamp act, on parents before their children.
   *
   * Afterwards: Those entities are inside their bounds.
   */
  walls: 699,
  /**
   * Riders follow platforms that a wall has held back.
   *
   * Afterwards: Riders stand where they did on their platforms.
   */
  ridersHeld: 699.1,
  /**
   * Children follow parents that a wall has moved. If one of your systems moved the parent, they followed when that system ended.
   *
   * Afterwards: Children are in their places.
   */
  childrenHeld: 699.25,
  /**
   * Orbits and trails follow centres and leaders that the game or a wall has moved.
   *
   * Afterwards: Positions are final, but for wrapping and for the children of those orbiters and links.
   */
  followersHeld: 699.3,
  /**
   * Solids that have been moved since `terrain` are stopped by it again.
   *
   * Afterwards: Neither the game nor a wall has pushed a solid into terrain.
   */
  terrainHeld: 699.35,
  /**
   * Colliders are tested against one another.
   *
   * Afterwards: `eachTouch` visits this tick's touches.
   */
  touches: 699.4,
  /**
   * Nothing of Kinema's: the game's systems that call `eachTouch` go here.
   *
   * Afterwards: What the game has destroyed for a hit will fire no more.
   */
  hits: 699.45,
  /**
   * Guns and formations work out what was due in this tick, and from where.
   *
   * Afterwards: Their shots are queued, and will be fired even if the gun now dies.
   */
  aim: 699.5,
  /**
   * `Bounds` wrap and destroy, lifetimes run out, and freezes and knockbacks end.
   *
   * Afterwards: What was to expire in this tick is gone.
   */
  settle: 700,
  /**
   * Orbits follow centres that have wrapped.
   *
   * Afterwards: Orbiters are at their final positions.
   */
  followersWrapped: 700.2,
  /**
   * Children follow parents that have wrapped.
   *
   * Afterwards: Every entity is at its final position.
   */
  childrenWrapped: 700.25,
  /**
   * Queued shots and bullets are spawned, and moved on by the part of the tick since they were due.
   *
   * Afterwards: This tick's shots exist.
   */
  launch: 700.5,
  /**
   * The entities of a scene whose time has come are given their components.
   *
   * Afterwards: Every entity of this tick exists.
   */
  arrive: 700.75,
  /**
   * The touches that began or ended, those of new shots too, are put in order and emitted.
   *
   * Afterwards: Only cameras are still to move.
   */
  report: 700.9,
  /**
   * `Follow` trails after its targets, and `Shake` works out what is to be seen.
   *
   * Afterwards: The tick is over, and its events are delivered next.
   */
  cameras: 700.95,
} as const;

/** The seven main places of `Phase`, which are all that most games need. */
export const Stage = {
  /** Decides velocities: state machines, envelopes, homing. */
  control: Phase.control,
  /** Linear movement, acceleration, drag and polar motion. */
  base: Phase.base,
  /** `SineWave`. */
  modify: Phase.modify,
  /** Drivers, which override the two stages before: patrols, scripts, paths. */
  drive: Phase.drive,
  /** Offsets such as `Wave`; then parents and facing. After it, `Position` is the world position again. */
  offset: Phase.offset,
  /** Empty: the game's own collision code goes here. */
  resolve: Phase.resolve,
  /** Lifetimes, bounds and thawing. Queued shots are spawned just after it. */
  settle: Phase.settle,
} as const;
