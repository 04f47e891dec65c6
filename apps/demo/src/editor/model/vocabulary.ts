import { defineComponent, enumOf, f32 } from '@kinema/ecs-core';
import { sceneGrammar, type ReadOptions } from '@kinema/formats';
import { Guards } from '@kinema/movement-core';
import { Fade, Look } from '../../scenes/scene';
import { rules } from '../../scenes/stage/rules';

/** Scenes and links from version 1.0 name it. In the editor it has never done anything. */
const Hitbox = defineComponent('Hitbox', { radius: f32(10), side: enumOf(['enemy', 'player', 'prize']) });

/** What a scene in the editor may name beyond Kinema's own. The stage's rules are known but not run, so nothing dies. */
export const vocabulary: ReadOptions = {
  components: [Look, Fade, Hitbox, ...rules.flatMap(({ components = [] }) => components)],
  plugins: [
    {
      name: 'demo/guards',
      provides: rules.flatMap(({ provides = [] }) =>
        provides.filter(({ extension }) => extension === Guards.name),
      ),
    },
  ],
};

export const grammar = sceneGrammar(vocabulary);

/** Where a scene keeps the assets of a kind. */
export function sectionOf(kind: string | undefined): string[] {
  const key = Object.keys(grammar.sections).find((each) => grammar.sections[each] === kind);
  return key ? [key] : ['assets', kind ?? ''];
}
