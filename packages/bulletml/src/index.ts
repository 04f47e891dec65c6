export { BulletMLBullet, BulletMLEmitter, BulletMLFinished, BulletMLLabel } from './components';
export { parseBulletML, patternKind, type Pattern, type PatternOptions } from './pattern';
export { bulletML, type BulletMLOptions } from './plugin';
