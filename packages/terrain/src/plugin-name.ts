export const plugin = 'kinema/terrain';
