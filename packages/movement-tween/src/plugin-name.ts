export const plugin = 'kinema/tweens';
