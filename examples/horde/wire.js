/**
 * One direction of a bad connection. Jitter also reorders its packets.
 * @param {(bytes: Uint8Array) => void} deliver
 * @param {{ delay?: number, jitter?: number, loss?: number, random?: () => number }} options Seconds, seconds, and the share lost.
 */
export function createWire(deliver, { delay = 0.06, jitter = 0.02, loss = 0.05, random = Math.random } = {}) {
  /** @type {Set<{ bytes: Uint8Array, wait: number }>} */
  const flying = new Set();
  return {
    /** @param {Uint8Array} bytes */
    send(bytes) {
      if (random() >= loss) flying.add({ bytes, wait: delay + jitter * random() });
    },
    /** @param {number} seconds */
    advance(seconds) {
      for (const packet of flying) {
        if ((packet.wait -= seconds) > 0) continue;
        flying.delete(packet);
        deliver(packet.bytes);
      }
    },
  };
}
