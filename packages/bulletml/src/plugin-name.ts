export const plugin = 'kinema/bulletml';
