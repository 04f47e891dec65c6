export const plugin = 'kinema/movement-waypoint';
