export const plugin = 'kinema/movement-sine';
