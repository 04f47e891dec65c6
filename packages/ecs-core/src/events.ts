import { checkName } from './components/component';
import { describeValue, fail, type FirstError } from './errors';

/** A kind of event. A world knows it by its name. */
export interface EventType<Payload> {
  readonly name: string;
  readonly isEvent: true;
  /** Carries the payload's type for the compiler; never set. */
  readonly payload?: Payload;
}

/** Defines a kind of event, for `world.emit` and `world.on`. The name must be unique. Kinema's begin with `kinema/`. */
export function defineEvent<Payload = void>(name: string): EventType<Payload> {
  checkName('An event', name);
  return { name, isEvent: true };
}

/** Many events whose payloads are made one by one, as they are delivered. One that nobody listens to is never made. */
export interface EventSeries {
  readonly count: number;
  typeAt(index: number): EventType<unknown>;
  payloadAt(index: number): unknown;
}

interface Subscription {
  handler: ((payload: never) => void) | undefined;
}

function nameOf(type: EventType<unknown>): string {
  return type?.isEvent
    ? type.name
    : fail('INVALID_VALUE', `Expected an event type (got ${describeValue(type)}).`);
}

/** The handlers of a world, and the events that wait for the end of the step. */
export class Events {
  /** A list is replaced, never changed, so that a handler can subscribe during a delivery. */
  readonly subscriptions = new Map<string, readonly Subscription[]>();
  /** Rises when a handler is added. */
  private version = 0;
  /** Names and payloads in turn, which spares an object for each event. A series has no name. */
  private readonly pending: unknown[] = [];
  /** Hears of every event as it is delivered, for the sync test. */
  witness: ((name: string, payload: unknown) => void) | undefined = undefined;

  on<Payload>(type: EventType<Payload>, handler: (payload: Payload) => void): () => void {
    const name = nameOf(type);
    if (typeof handler !== 'function') fail('INVALID_VALUE', `The handler of ${name} must be a function.`);
    const subscription: Subscription = { handler };
    const current = (): readonly Subscription[] => this.subscriptions.get(name) ?? [];
    this.subscriptions.set(name, [...current(), subscription]);
    this.version++;
    return () => {
      subscription.handler = undefined;
      this.subscriptions.set(
        name,
        current().filter((each) => each !== subscription),
      );
    };
  }

  emit<Payload>(type: EventType<Payload>, payload: Payload): void {
    this.pending.push(nameOf(type), payload);
  }

  emitMany(series: EventSeries): void {
    if (typeof series?.payloadAt !== 'function' || typeof series.typeAt !== 'function')
      fail('INVALID_VALUE', `Expected a series of events (got ${describeValue(series)}).`);
    this.pending.push(undefined, series);
  }

  /** Delivers what is pending, and then what the handlers emit. */
  deliver(errors: FirstError): void {
    const { pending } = this;
    for (let i = 0; i < pending.length; i += 2) {
      const name = pending[i] as string | undefined;
      if (name !== undefined) this.tell(name, this.subscriptions.get(name), pending[i + 1], errors);
      else {
        try {
          this.deliverSeries(pending[i + 1] as EventSeries, errors);
        } catch (error) {
          errors.keep(error);
        }
      }
    }
    this.drop();
  }

  private deliverSeries(series: EventSeries, errors: FirstError): void {
    // A series mostly has one or two types, so the handlers of the last two are kept until any subscription changes.
    let [first, second]: (EventType<unknown> | undefined)[] = [];
    let [firsts, seconds]: (readonly Subscription[] | undefined)[] = [];
    for (let i = 0, version = -1; i < series.count; i++) {
      const type = series.typeAt(i);
      if (version !== this.version) first = second = undefined;
      if (type !== first && type !== second) {
        [first, second, firsts, seconds] = [type, first, this.subscriptions.get(nameOf(type)), firsts];
        version = this.version;
      }
      const { name } = type;
      const subscribed = type === first ? firsts : seconds;
      if (subscribed?.length || this.witness) this.tell(name, subscribed, series.payloadAt(i), errors);
    }
  }

  private tell(
    name: string,
    subscribed: readonly Subscription[] | undefined,
    payload: unknown,
    errors: FirstError,
  ): void {
    this.witness?.(name, payload);
    if (!subscribed) return;
    for (let i = 0; i < subscribed.length; i++) {
      const { handler } = subscribed[i];
      try {
        handler?.(payload as never);
      } catch (error) {
        errors.keep(error);
      }
    }
  }

  drop(): void {
    if (this.pending.length > 0) this.pending.length = 0;
  }
}
