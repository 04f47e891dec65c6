// What a first visitor reads, round the stage. The program and the command are the README's, which a test runs.
import readme from '../../../../README.md?raw';
import { Listing } from '../code/listing';
import { MANUAL } from '../shell/routes';
import { element } from '../ui/controls';

const link = (href: string, text: string, className = ''): HTMLElement =>
  element('a', { href, className }, text);

/** The first block of code in a language, from a heading of the README on. */
function listingFrom(heading: string, language: string, label: string): HTMLElement {
  const [, code] = readme.slice(readme.indexOf(heading)).split(new RegExp(`^\`\`\`${language}\\r?\\n`, 'm'));
  return new Listing(label, language).show(code.slice(0, code.indexOf('```')).trim()).element;
}

export function frontPage(stage: HTMLElement, aboutStage: HTMLElement): HTMLElement {
  const intro = element(
    'section',
    { className: 'intro' },
    element('h1', {}, 'Kinema is a TypeScript library that moves things in 2D games.'),
    element(
      'p',
      {},
      'Its motions combine, are exact at any tick rate, and give the same bits on every engine. It also does hits, ground, paths, cameras and online play.',
    ),
    element(
      'div',
      { className: 'buttons' },
      link(`${MANUAL}docs/tutorial.html`, 'Start the tutorial', 'primary'),
      link(MANUAL, 'Manual'),
      link('#/platformer', 'Play a platformer'),
      link('#/editor', 'Try the editor'),
    ),
  );
  const start = element(
    'section',
    { className: 'panel start' },
    element('h2', {}, 'A first program'),
    listingFrom('# Kinema', 'js', 'A first program'),
    element('h2', {}, 'Install'),
    element(
      'p',
      {},
      'Run this in a clone of Kinema. It packs the packages, and prints the line that installs them in your game. ',
      link(`${MANUAL}index.html#install`, 'Other ways to install'),
    ),
    listingFrom('## Install', 'sh', 'The command that packs the packages'),
  );
  return element(
    'div',
    { className: 'front' },
    element('div', {}, intro, start),
    element('div', {}, stage, aboutStage),
  );
}
