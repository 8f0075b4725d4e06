/** JSON values in a browser's storage. What does not fit there still lasts until the page closes. */
class Shelf {
  private readonly storage: () => Storage;
  private readonly isShared: boolean;
  private readonly inMemory = new Map<string, unknown>();

  /** Other tabs write to a shared one, so it keeps in memory only what it could not store. */
  constructor(storage: () => Storage, { isShared }: { isShared: boolean }) {
    this.storage = storage;
    this.isShared = isShared;
  }

  get<T>(key: string): T | undefined {
    if (this.inMemory.has(key)) return this.inMemory.get(key) as T;
    return attempt(() => JSON.parse(this.getText(key) ?? "") as T);
  }

  getText(key: string): string | undefined {
    return attempt(() => this.storage().getItem(key)) ?? undefined;
  }

  /** False if it will not outlast the page. A Blob inside the value never does. */
  set(key: string, value: unknown): boolean {
    const json = JSON.stringify(value, (_, part) => (part instanceof Blob ? undefined : part));
    const isStored = attempt(() => (this.storage().setItem(key, json), true)) ?? false;
    if (isStored && this.isShared) this.inMemory.delete(key);
    else this.inMemory.set(key, value);
    // After a reload, an outdated value would pass for the latest.
    if (!isStored && !this.isShared) attempt(() => this.storage().removeItem(key));
    return isStored;
  }

  remove(key: string): void {
    this.inMemory.delete(key);
    attempt(() => this.storage().removeItem(key));
  }

  /** If there is no room for `value`, the old key stays in the storage, and the answer is false. */
  move(from: string, to: string, value = this.get(from)): boolean {
    const old = this.getText(from);
    this.remove(from);
    if (value === undefined || this.set(to, value)) return true;
    if (old !== undefined) attempt(() => this.storage().setItem(from, old));
    return false;
  }

  keys(prefix: string): string[] {
    const stored = attempt(() => Object.keys(this.storage())) ?? [];
    return [...new Set([...stored, ...this.inMemory.keys()])].filter((key) =>
      key.startsWith(prefix),
    );
  }
}

/** Storage can be full or forbidden, and what is in it can be damaged. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const inBrowser = new Shelf(() => localStorage, { isShared: true });
export const inTab = new Shelf(() => sessionStorage, { isShared: false });

/** A key's last part that nothing else has. `crypto.randomUUID` would need HTTPS. */
export const uniqueId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
