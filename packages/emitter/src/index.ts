export { EmitterFinished, Fired, Formation, Shootable, Shot } from './components';
export { emitters, type EmitterOptions } from './plugin';
export { cancelShots } from './queue';
