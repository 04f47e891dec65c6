export const plugin = 'kinema/collision';
