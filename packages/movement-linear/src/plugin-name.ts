export const plugin = 'kinema/movement-linear';
