import { expect, it } from 'vitest';
import { parseBulletML } from '../src';

function warningsOf(inside, outside = '') {
  const warnings = [];
  const root = 'xmlns="x" xmlns:xsi="y" xsi:schemaLocation="z" type="vertical"';
  parseBulletML(`<bulletml ${root}><action label="top">\n${inside}</action>\n${outside}</bulletml>`, {
    onWarning: ({ line, column, message }) => warnings.push(`${line}:${column} ${message}`),
  });
  return warnings;
}

it.each([
  [
    '<fire><direction tpye="absolute">9</direction><bullet/></fire>',
    '',
    /^2:7 .*"tpye".*Did you mean "type"/,
  ],
  ['<fire><bullet><vanish/></bullet></fire>', '', /^2:15 <vanish> does nothing directly in <bullet>. Put it/],
  ['<fire><action/><bullet/></fire>', '', /^2:7 <action> does nothing directly in <fire>/],
  ['<fire><bullet/><bullet/></fire>', '', /^2:16 <bullet> .*already has a <bullet>/],
  [
    '<fire><bulletRef label="b"/><bullet/></fire>',
    '<bullet label="b"/>',
    /^2:7 <bulletRef> .*already has a <bullet>/,
  ],
  ['<fire><speed>1</speed><speed>5</speed><bullet/></fire>', '', /^2:23 <speed> .*already has a <speed>/],
  ['<fire>90<bullet/></fire>', '', /^2:1 <fire> holds the text "90"/],
  ['<repeat><vanish/><times>5</times><action/></repeat>', '', /^2:9 <vanish> does nothing before the action/],
  ['<speed>1</speed>', '', /^2:1 <speed> is not a command/],
  ['', '<action label="a"/><action label="a"/>', /^3:20 <action> repeats the label "a"/],
  ['', '<fire><bullet/></fire>', /^3:1 <fire> has no label/],
  ['', '<wait>1</wait>', /^3:1 <wait> does nothing directly in <bulletml>/],
])('warns once of %s%s', (inside, outside, message) => {
  expect(warningsOf(inside, outside)).toEqual([expect.stringMatching(message)]);
});

it('is silent on all that has an effect', () => {
  const inside = `<repeat><actionRef label="a"><param>1</param><param>2</param></actionRef><times>2</times><wait>1</wait></repeat>
    <fire><!-- note --><bullet label="a"><action/><action/><speed>1</speed></bullet></fire>`;
  expect(warningsOf(inside, '<action label="a"/>')).toEqual([]);
});
