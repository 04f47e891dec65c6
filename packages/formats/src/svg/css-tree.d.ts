// The two parts of css-tree that come without its tables of properties. Its published types cover only the whole.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}
declare module 'css-tree/generator' {
  export { generate as default } from 'css-tree';
}
