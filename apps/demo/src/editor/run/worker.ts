// Works in short slices, so that a new wish is heard between any two, and the page can tell that it has not hung.
import { asSceneData, fileKindOf } from '@kinema/formats';
import { rounded, sceneText } from '../model/scene-text';
import { vocabulary } from '../model/vocabulary';
import { attempt } from './attempt';
import type { Reply, Request, Wish } from './protocol';
import { Run } from './run';

const SLICE_MS = 12;
/** While a long run is under way, its trajectories so far are sent this often. */
const TRACKS_MS = 400;

/** Marks a scene even where it is not JSON, so that it can be opened and mended. */
const SCENE_KEY = /"(?:entities|prefabs)"|"(?:scripts|paths|maps|routes|machines|assets)"\s*:\s*\{/;

const send = (reply: Reply): void => postMessage(reply);
const turns = new MessageChannel();

let run: Run | undefined;
let wish: Wish | undefined;
/** The texts that have come since the last slice, oldest first. */
const unread: string[] = [];
let [frameOwed, working] = [false, false];
let heard = 0;
let tracksSent = { frontier: -1, at: 0 };

function read(text: string): boolean {
  const { result, problems } = attempt((onWarning) => new Run(text, onWarning, run));
  if (result) [run, tracksSent] = [result, { frontier: -1, at: performance.now() }];
  send({ read: text, problems });
  return result !== undefined;
}

/** Does the most urgent bit of work: first the frame, then the rest of the trajectories. Returns false if none is left. */
function work(run: Run, { tick, length, selected }: Wish): boolean {
  const [goal, last] = [Math.min(tick, run.end), Math.min(Math.max(length, tick), run.end)];
  if (frameOwed && run.frontier >= goal) {
    const world = run.approach(goal);
    if (world) send({ frame: run.frameOf(world, selected) });
    frameOwed = !world;
    return true;
  }
  const complete = run.frontier >= last;
  if (complete ? tracksSent.frontier !== run.frontier : performance.now() - tracksSent.at > TRACKS_MS) {
    send({ tracks: run.tracks.list(), complete, notice: run.notice });
    tracksSent = { frontier: complete ? run.frontier : -1, at: performance.now() };
  }
  if (!complete) run.extend();
  return !complete;
}

function slice(): void {
  // The newest that can be read is shown.
  unread.splice(0).slice(-3).reverse().some(read);
  const until = performance.now() + SLICE_MS;
  do working = run !== undefined && work(run, wish!);
  while (working && performance.now() < until);
  send({ busy: working, heard });
  if (working) turns.port1.postMessage(0);
}

/** Turns the first of some files into a scene's text. The others may be those that a Tiled map or an LDtk project names. */
function convert(files: { name: string; text: string }[]): void {
  const [{ name, text } = files[0], ...others] = files.filter(
    (file) => !/\.(t[xj]|ts[xj]|ldtkl)$/i.test(file.name),
  );
  const loadTemplate = (path: string): string | undefined =>
    files.find((file) => file.name === path.split('/').at(-1))?.text;
  let isPattern = false;
  const { result, problems } = attempt((onWarning) => {
    const kind = fileKindOf(text, { file: name });
    // A scene is taken as it is, with its comments, and with its faults for the editor to show.
    if (kind === 'scene') return text;
    const data = asSceneData(text, { ...vocabulary, file: name, loadTemplate, onWarning });
    isPattern = kind === 'bulletml';
    return sceneText(kind === 'svg' || kind === 'tiled' ? rounded(data) : data);
  });
  send({
    converted: result ?? (/\.jsonc?$/i.test(name) && SCENE_KEY.test(text) ? text : undefined),
    name,
    isPattern,
    problems,
    leftOut: others.map((file) => file.name),
  });
}

turns.port2.onmessage = slice;
onmessage = ({ data }: MessageEvent<Request>) => {
  heard++;
  if ('convert' in data) convert(data.convert);
  else [wish, frameOwed] = [data.wish, true];
  if ('wish' in data && data.wish.text !== undefined) unread.push(data.wish.text);
  if (!working) turns.port1.postMessage(0);
  working = true;
};
