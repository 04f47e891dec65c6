export const plugin = 'kinema/movement-states';
