/** What a reader gives for a text, and its warnings as `line:column message`. */
export function withWarnings(read, text, options = {}) {
  const warnings = [];
  const onWarning = ({ line, column, message }) => warnings.push(`${line}:${column} ${message}`);
  return [read(text, { ...options, onWarning }), warnings];
}
