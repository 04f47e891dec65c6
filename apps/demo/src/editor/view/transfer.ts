// Getting a scene in and out: files and links.
import { element } from '../../ui/controls';

/** Characters. A longer text makes typing and dragging sluggish. */
export const MOST_TEXT = 4_000_000;
const MOST_FILE_BYTES = 64 * 1024 * 1024;

export async function readFile(file: File): Promise<{ name: string; text: string }> {
  if (file.size > MOST_FILE_BYTES)
    throw new Error(`${file.name} is larger than the limit of 64 MB for a text file.`);
  const bytes = await file.arrayBuffer();
  try {
    return { name: file.name, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, "CSV UTF-8").`);
  }
}

export function download(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The text, compressed, as characters that are safe in an address. */
export async function toLink(text: string): Promise<string> {
  const bytes = await new Response(
    new Blob([text]).stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join('')).replace(
    /[+/=]/g,
    (sign) => ({ '+': '-', '/': '_' })[sign] ?? '',
  );
}

export async function fromLink(code: string): Promise<string> {
  let text = '';
  try {
    const bytes = Uint8Array.from(atob(code.replace(/[-_]/g, (sign) => (sign === '-' ? '+' : '/'))), (char) =>
      char.charCodeAt(0),
    );
    const reader = new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream('deflate'))
      .pipeThrough(new TextDecoderStream())
      .getReader();
    // A short link can unpack to gigabytes, so it is read only as far as the limit.
    for (let part; text.length <= MOST_TEXT && !(part = await reader.read()).done;) text += part.value;
  } catch {
    throw new Error('The link is damaged, or was cut short.');
  }
  return text;
}
