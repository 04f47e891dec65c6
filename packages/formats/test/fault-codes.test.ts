import { readMachine, readScene, readScript } from '@kinema/formats';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';

const machine = (states) => ({ initial: 'a', states });

it.each([
  ['UNKNOWN_KEY', readScript, { commands: [{ type: 'wait', duration: 1, speed: 2 }] }, '"speed"'],
  ['UNKNOWN_COMPONENT', readScene, { entities: [{ components: { Positon: {} } }] }, '"Positon"'],
  ['UNKNOWN_NAME', readScene, { entities: [{ components: { Parent: { entity: 'ship' } } }] }, '"ship"'],
  ['UNKNOWN_STATE', readMachine, machine({ a: { on: { GO: 'c' } } }), '"c"'],
  ['MISSING_UNIT', readMachine, machine({ a: { after: { 500: 'a' } } }), '"500"'],
  ['UNREACHABLE_STATE', readMachine, machine({ a: {}, b: { on: {} } }), '{"on"'],
])('gives a fault the code %s, and its place in the file', (code, read, data, culprit) => {
  const text = JSON.stringify(data);
  const { faults } = expectError('INVALID_DATA', () => read(text));
  expect(faults).toMatchObject([{ code, line: 1, column: text.indexOf(culprit) + 1 }]);
});
