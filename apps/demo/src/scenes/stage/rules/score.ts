import { defineComponent, definePlugin, defineResource, defineTag, u32, type World } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { Dead } from './health';
import { allOn } from './layers';
import { Lives } from './lives';

/** The points for killing it. */
export const Bounty = defineComponent('Bounty', { points: u32(100) });

/** Killing it wins the stage. */
export const Boss = defineTag('Boss');

/** `endedAt` is the world's time when the outcome was settled. */
export const Score = defineResource('Score', {
  points: 0,
  outcome: 'open' as 'open' | 'victory' | 'defeat',
  endedAt: 0,
});

function keepScore(world: World): void {
  const score = world.resource(Score);
  if (score.outcome !== 'open') return;
  world.view(Bounty, Dead).each((_, { points }) => (score.points += points));
  score.endedAt = world.time;
  if (world.view(Lives, Dead).size > 0) score.outcome = 'defeat';
  else if (world.view(Boss, Dead).size > 0) {
    score.outcome = 'victory';
    for (const entity of allOn(world, 'enemy')) world.add(entity, Dead);
  }
}

export const scoring = definePlugin({
  name: 'demo/score',
  components: [Bounty, Boss],
  systems: [{ name: 'score', stage: Phase.hits, after: ['bleed', 'revive'], run: keepScore }],
});
