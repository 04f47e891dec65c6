/** The handle of an entity: an opaque safe integer, which may exceed 32 bits. 0 means none. */
export type Entity = number;

/** A handle is `generation * SLOTS + slot`: 22 bits of slot under 31 bits of generation. */
export const SLOTS = 0x400000;

/** An entity's slot: a small index, unique among the living, that is reused after its death. */
export const slotOf = (entity: Entity): number => entity & (SLOTS - 1);
