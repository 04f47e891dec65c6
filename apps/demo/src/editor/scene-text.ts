const LINE = 84;

/** Data as JSON that is pleasant to edit: whatever fits on a line stands on one. */
export function sceneText(data: unknown, indent = ''): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data);
  const isList = Array.isArray(data);
  const items = Object.entries(data)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${isList ? '' : `${JSON.stringify(key)}: `}${sceneText(value, `${indent}  `)}`);
  const [open, close] = isList ? '[]' : '{}';
  const flat =
    isList || items.length === 0 ? `${open}${items.join(', ')}${close}` : `{ ${items.join(', ')} }`;
  if (indent !== '' && indent.length + flat.length <= LINE && !flat.includes('\n')) return flat;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}${close}`;
}
