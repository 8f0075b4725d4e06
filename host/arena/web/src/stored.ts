import { useState } from "preact/hooks";

/** Text that lasts across reloads, where the browser allows that. */
export function useStored(key: string, initial: string): [string, (value: string) => void] {
  const [changed, setChanged] = useState<Record<string, string>>({});
  function set(value: string) {
    setChanged((before) => ({ ...before, [key]: value }));
    try {
      localStorage.setItem(key, value);
    } catch {
      // Storage is full or forbidden. The text still lasts until the page closes.
    }
  }
  return [changed[key] ?? read(key) ?? initial, set];
}

function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
