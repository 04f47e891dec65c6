/** Keeps a page's work in the browser. A tab that has edited reloads its own. Any other opens with the last edit made in any. */
export class Keeper<Work> {
  /** What the tabs' shared storage held when this one last read or wrote it. */
  private seen: string | null = null;
  private hasOwn = false;

  constructor(private readonly key: string) {}

  kept(): Work | undefined {
    try {
      const own = sessionStorage.getItem(this.key);
      [this.hasOwn, this.seen] = [own !== null, localStorage.getItem(this.key)];
      return (JSON.parse(own ?? this.seen ?? 'null') as Work | null) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Returns false if the browser has no room for it, or keeps nothing. */
  keep(work: Work, justEdited: boolean): boolean {
    const json = JSON.stringify(work);
    try {
      if ((this.hasOwn ||= justEdited)) sessionStorage.setItem(this.key, json);
      if (justEdited || localStorage.getItem(this.key) === this.seen) {
        localStorage.setItem(this.key, json);
        this.seen = json;
      }
      return true;
    } catch {
      return false;
    }
  }
}
