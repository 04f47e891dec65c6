import type { ReadOptions } from '@kinema/formats';
import { Guards } from '@kinema/movement-core';
import { Fade, Look } from '../scenes/scene';
import { rules } from '../scenes/stage/rules';

/** What a scene in the editor may name beyond Kinema's own. The stage's rules are known but not run, so nothing dies. */
export const vocabulary: ReadOptions = {
  components: [Look, Fade, ...rules.flatMap(({ components = [] }) => components)],
  plugins: [
    {
      name: 'demo/guards',
      provides: rules.flatMap(({ provides = [] }) =>
        provides.filter(({ extension }) => extension === Guards.name),
      ),
    },
  ],
};
