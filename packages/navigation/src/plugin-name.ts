export const plugin = 'kinema/navigation';
