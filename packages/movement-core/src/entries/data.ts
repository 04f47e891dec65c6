// For reading data and files, with each fault reported by its path or its line.
export {
  componentsIn,
  DataReader,
  fromDegrees,
  pathTo,
  type DataContext,
  type SharedContext,
} from '../data/data-reader';
export { isNearly } from '../data/near-miss';
export { SourceText, type TextOptions } from '../data/source-text';
export { readXml, type ParsedXml, type XmlNode, type XmlParser } from '../data/xml';
export { byShortName, findByName, provideToData } from '../data/short-names';
