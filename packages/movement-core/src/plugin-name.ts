export const plugin = 'kinema/movement-core';
