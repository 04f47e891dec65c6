export const plugin = 'kinema/emitter';
