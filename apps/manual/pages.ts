// Copies the repository's Markdown to where VitePress reads it. A source file that a page links to gets a page too.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const languages: Record<string, string> = { tmx: 'xml', svg: 'xml' };

export const read = (file: string): string => readFileSync(join(root, file), 'utf8').replaceAll('\r', '');

/** Where the page of a file or a folder goes. */
export const pageOf = (file: string): string =>
  file.endsWith('.md') ? file.replace(/README\.md$/, 'index.md') : `source/${file.replaceAll('.', '-')}.md`;

function listingOf(path: string): string {
  const isFolder = statSync(join(root, path)).isDirectory();
  const files = isFolder
    ? readdirSync(join(root, path), { withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ name }) => `${path}/${name}`)
    : [path];
  const blocks = files.map((file) => {
    const ending = posix.extname(file).slice(1);
    const title = isFolder ? `## ${posix.basename(file)}\n\n` : '';
    return `${title}\`\`\`\`${languages[ending] ?? ending}\n${read(file)}\`\`\`\``;
  });
  return [
    '---\nsearch: false\n---',
    `# ${posix.basename(path)}`,
    `This is \`${path}\` in the repository.`,
    ...blocks,
  ].join('\n\n');
}

/** Writes every page that can be reached from the README. */
export function writePages(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  const files = new Set(['README.md']);
  for (const file of files) {
    const relink = (link: string): string => {
      const target = posix.join(posix.dirname(file), link);
      if (!link.includes('images/')) files.add(target);
      return link.includes('images/') ? `./${link}` : posix.relative(posix.dirname(file), pageOf(target));
    };
    const text = file.endsWith('.md')
      ? read(file).replace(/^```[^]*?^```|(?<=\]\(|src=")(?!https?:)[^)"#\s]+/gm, (found) =>
          found.startsWith('```') ? found : relink(found),
        )
      : listingOf(file);
    const path = join(folder, pageOf(file));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  cpSync(join(root, 'docs/images'), join(folder, 'docs/images'), { recursive: true });
}
