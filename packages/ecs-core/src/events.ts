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
  /** Names and payloads in turn, which spares an object for each event. */
  private readonly pending: unknown[] = [];
  /** Hears of every event as it is delivered, for the sync test. */
  witness: ((name: string, payload: unknown) => void) | undefined = undefined;

  on<Payload>(type: EventType<Payload>, handler: (payload: Payload) => void): () => void {
    const name = nameOf(type);
    if (typeof handler !== 'function') fail('INVALID_VALUE', `The handler of ${name} must be a function.`);
    const subscription: Subscription = { handler };
    const current = (): readonly Subscription[] => this.subscriptions.get(name) ?? [];
    this.subscriptions.set(name, [...current(), subscription]);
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

  /** Delivers what is pending, and then what the handlers emit. */
  deliver(errors: FirstError): void {
    const { pending } = this;
    for (let i = 0; i < pending.length; i += 2) {
      this.witness?.(pending[i] as string, pending[i + 1]);
      const subscribed = this.subscriptions.get(pending[i] as string);
      if (!subscribed) continue;
      for (const { handler } of subscribed) {
        try {
          handler?.(pending[i + 1] as never);
        } catch (error) {
          errors.keep(error);
        }
      }
    }
    this.drop();
  }

  drop(): void {
    if (this.pending.length > 0) this.pending.length = 0;
  }
}
