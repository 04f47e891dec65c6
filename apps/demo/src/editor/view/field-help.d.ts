declare module 'virtual:field-help' {
  const help: Record<string, string>;
  export default help;
}
