export const plugin = 'kinema/movement-envelope';
