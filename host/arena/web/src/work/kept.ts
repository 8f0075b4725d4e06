import { type Signal, signal } from "@preact/signals";
import { inBrowser, inTab } from "../storage";

/** A value that this tab keeps across pages and reloads. */
export class Kept<T> {
  private readonly key: string;
  private readonly isInherited: boolean;
  private readonly state: Signal<T>;

  /** With `isInherited`, a new tab starts with the latest value of any other. */
  constructor(key: string, initial: T, { isInherited = false } = {}) {
    this.key = key;
    this.isInherited = isInherited;
    const own = inTab.get<T>(key);
    const inherited = isInherited && own === undefined ? inBrowser.get<T>(key) : undefined;
    // From now on it is this tab's, whatever the others do before a reload.
    if (inherited !== undefined) inTab.set(key, inherited);
    this.state = signal(own ?? inherited ?? initial);
  }

  get value(): T {
    return this.state.value;
  }

  set value(value: T) {
    this.state.value = value;
    inTab.set(this.key, value);
    if (this.isInherited) inBrowser.set(this.key, value);
  }
}
