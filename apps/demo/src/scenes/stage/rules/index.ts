import { armour } from './armour';
import { harm } from './harm';
import { health } from './health';
import { jolts } from './jolts';
import { lives } from './lives';
import { powerUps } from './power-ups';
import { scoring } from './score';
import { shields } from './shields';
import { shooting } from './shooting';

/** The game's rules. None moves anything: all motion is in stage.json. */
export const rules = [harm, health, armour, shields, lives, shooting, powerUps, scoring, jolts];
