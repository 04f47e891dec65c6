export { EmitterFinished, Fired, Formation, Shootable, Shot } from './components';
export type { FireCommand } from './fire';
export { emitters, type EmitterOptions } from './plugin';
export { cancelShots } from './queue';
