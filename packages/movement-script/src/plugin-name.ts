export const plugin = 'kinema/movement-script';
