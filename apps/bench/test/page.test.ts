import { expect, it } from 'vitest';
import { thorough } from '../../../test/support/sizes';
import { pageScript } from '../src/hosts';

it.runIf(thorough)('races in a page, although some rivals need Node', async () => {
  const { prepare, answer } = new Function(`${await pageScript()}; return bench;`)();
  for (const contestant of ['Kinema', 'piecs']) {
    const trial = await prepare(contestant, 'linear', 1000);
    const before = answer(trial, 1000, { sample: 4 });
    answer(trial, 1000, { time: 3 });
    expect(answer(trial, 1000, { sample: 4 })).not.toEqual(before);
  }
});
