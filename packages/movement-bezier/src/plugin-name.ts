export const plugin = 'kinema/movement-bezier';
