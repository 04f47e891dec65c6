export { BulletMLBullet, BulletMLEmitter, BulletMLFinished, BulletMLLabel } from './components';
export { parseBulletML, bulletMLKind, type BulletMLPattern, type ParseBulletMLOptions } from './pattern';
export { bulletML, type BulletMLOptions } from './plugin';
