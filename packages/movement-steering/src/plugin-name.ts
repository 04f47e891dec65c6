export const plugin = 'kinema/movement-steering';
