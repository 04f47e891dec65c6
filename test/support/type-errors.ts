import ts from 'typescript';

const libraries = new Map();

/** What a strict compiler says of some files and of the types that they import. */
export function typeErrorsIn(files, more = {}) {
  const { options } = ts.convertCompilerOptionsFromJson(
    {
      strict: true,
      noEmit: true,
      target: 'es2022',
      module: 'nodenext',
      types: [],
      skipDefaultLibCheck: true,
      ...more,
    },
    '.',
  );
  const host = ts.createCompilerHost(options);
  const read = host.getSourceFile;
  // Parsing the standard library again would take most of each call.
  host.getSourceFile = (file, ...rest) => {
    if (!file.startsWith(host.getDefaultLibLocation())) return read(file, ...rest);
    if (!libraries.has(file)) libraries.set(file, read(file, ...rest));
    return libraries.get(file);
  };
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(ts.createProgram(files, options, host)), host);
}
