// Which transitions an event takes, and which states those leave and enter. The rules are XState's.
import type { Guard } from '@kinema/movement-core';
import { ancestorsOf, isInside, type Condition, type State, type Timer, type Transition } from './chart';

/** An event's name, a timer that is due, or `undefined` for the `always` transitions. */
export type Trigger = string | Timer | undefined;

export type Answer = (guard: Guard) => boolean;

function holds(condition: Condition, active: ReadonlySet<State>, answer: Answer): boolean {
  if ('guard' in condition) return answer(condition.guard);
  if ('in' in condition) return active.has(condition.in);
  if ('not' in condition) return !holds(condition.not, active, answer);
  if ('and' in condition) return condition.and.every((part) => holds(part, active, answer));
  return condition.or.some((part) => holds(part, active, answer));
}

/** The state whose insides a transition replaces. `undefined` takes in the root too. */
function domainOf({ source, targets, reenter }: Transition): State | undefined {
  if (!reenter && targets.every((target) => target === source || isInside(target, source))) return source;
  const common = ancestorsOf(targets[0]).find((above) =>
    [...targets, source].every((state) => isInside(state, above)),
  );
  return common ?? (reenter ? undefined : (ancestorsOf(source).at(-1) ?? source));
}

const exitsOf = (transition: Transition, active: ReadonlySet<State>): State[] =>
  transition.targets.length === 0 ? [] : [...active].filter((state) => isInside(state, domainOf(transition)));

/** Of two transitions that would leave the same state, the earlier wins, unless the later is from further in. */
function withoutConflicts(transitions: readonly Transition[], active: ReadonlySet<State>): Transition[] {
  let kept: Transition[] = [];
  for (const transition of new Set(transitions)) {
    const exits = new Set(exitsOf(transition, active));
    const rivals = kept.filter((other) => exitsOf(other, active).some((state) => exits.has(state)));
    if (rivals.every((rival) => isInside(transition.source, rival.source)))
      kept = [...kept.filter((other) => !rivals.includes(other)), transition];
  }
  return kept;
}

export function select(
  root: State,
  leaves: readonly State[],
  active: ReadonlySet<State>,
  trigger: Trigger,
  answer: Answer,
): Transition[] {
  const first = (transitions: readonly Transition[]): Transition[] => {
    const found = transitions.find(({ condition }) => !condition || holds(condition, active, answer));
    return found ? [found] : [];
  };
  const upward = (state: State | undefined): Transition[] => {
    const own = state ? first(state.always) : [];
    return own.length > 0 || !state ? own : upward(state.parent);
  };
  // An event is a state's own business only if nothing inside it takes the event.
  const downward = (state: State): Transition[] => {
    const inner = state.children.filter((child) => active.has(child)).flatMap(downward);
    if (inner.length > 0) return inner;
    if (typeof trigger === 'string')
      return first([...(state.on.get(trigger) ?? []), ...(state.on.get('*') ?? [])]);
    return trigger!.state === state ? first(trigger!.transitions) : [];
  };
  return withoutConflicts(trigger === undefined ? leaves.flatMap(upward) : downward(root), active);
}

/** Adds to `active` whatever its states need: their ancestors, every region, and initial states. */
export function complete(root: State, active: Set<State>): Set<State> {
  for (const state of active) if (state.parent) active.add(state.parent);
  const fill = (state: State): void => {
    active.add(state);
    const chosen = state.parallel
      ? state.children
      : [state.children.find((child) => active.has(child)) ?? state.initial ?? []].flat();
    chosen.forEach(fill);
  };
  fill(root);
  return active;
}

/** Exits come innermost first, and entries outermost first. */
export function take(
  root: State,
  active: ReadonlySet<State>,
  transitions: readonly Transition[],
): { exits: State[]; entries: State[] } {
  const exits = new Set(transitions.flatMap((transition) => exitsOf(transition, active)));
  const staying = new Set([...active].filter((state) => !exits.has(state)));
  // A state that targets itself without `reenter` is not entered, so another transition can still leave it.
  const targets = transitions.flatMap((each) => each.targets.filter((target) => target !== domainOf(each)));
  const after = complete(root, new Set([...staying, ...targets]));
  return {
    exits: [...exits].sort((a, b) => b.order - a.order),
    entries: [...after].filter((state) => !staying.has(state)).sort((a, b) => a.order - b.order),
  };
}
