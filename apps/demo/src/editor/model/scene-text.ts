const LINE = 84;

/** Data as JSON that is pleasant to edit: whatever fits on a line stands on one. */
export function sceneText(data: unknown, indent = '', width = LINE): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data);
  const isList = Array.isArray(data);
  const items = Object.entries(data)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) =>
        `${isList ? '' : `${JSON.stringify(key)}: `}${sceneText(value, `${indent}  `, width)}`,
    );
  const [open, close] = isList ? '[]' : '{}';
  const flat =
    isList || items.length === 0 ? `${open}${items.join(', ')}${close}` : `{ ${items.join(', ')} }`;
  if (indent !== '' && indent.length + flat.length <= width && !flat.includes('\n')) return flat;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}${close}`;
}

/** Data with its numbers cut to thousandths, which is finer than anything that is drawn by hand. */
export const rounded = (data: unknown): unknown =>
  JSON.parse(JSON.stringify(data), (_, value: unknown) =>
    typeof value === 'number' ? Number(value.toFixed(3)) : value,
  );
