export { cancelTween, impulse, isTweening, spring, tween } from './calls';
export { createCamera, type Camera, type CameraOptions } from './camera/camera';
export { Focus, Follow } from './camera/follow';
export { Shake, shakeOf } from './camera/shake';
export { Tween, type TweenCommand } from './data/playback';
export {
  defineTween,
  tweenGrammar,
  tweenKind,
  type TweenAsset,
  type TweenData,
  type TweenStepData,
} from './data/tween-asset';
export { springObject, tweenObject, type Properties } from './objects';
export type { Numbers, SpringOptions, TimingOptions, TweenOptions } from './options';
export { tweens } from './plugin';
export { TweenEnded } from './tracks/track';
