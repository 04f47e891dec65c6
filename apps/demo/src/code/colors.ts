import { tags } from '@lezer/highlight';

/** The colours of code, in listings and in the editor. */
export const codeColors = [
  { tag: tags.string, color: '#b5e88f' },
  { tag: [tags.propertyName, tags.tagName], color: '#8fd8ff' },
  { tag: [tags.number, tags.atom, tags.attributeName], color: '#ffc66b' },
  { tag: tags.keyword, color: '#d3a6ff' },
  { tag: tags.comment, color: '#8491b5', fontStyle: 'italic' },
];
