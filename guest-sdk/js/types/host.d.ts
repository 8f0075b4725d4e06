// What a script has in every game, besides the language's own library.

/** Adds one entry to the bot's log. */
declare function print(...values: unknown[]): void;

/** It has the methods of a browser's console, and writes to the bot's log. */
declare const console: Record<
  "log" | "info" | "warn" | "error" | "debug" | "trace" | "dir" | "group" | "groupCollapsed",
  typeof print
> & {
  assert(holds: unknown, ...values: unknown[]): void;
  clear(): void;
  count(label?: string): void;
  countReset(label?: string): void;
  groupEnd(): void;
  table(rows: unknown, columns?: string[]): void;
  time(label?: string): void;
  timeEnd(label?: string): void;
  timeLog(label?: string, ...values: unknown[]): void;
};

/** The text of one of the bot's own files, by its path from the main file's folder. */
declare function readFile(name: string): string;

/** Like `readFile`, for a file that is not text. */
declare function readFileBytes(name: string): Uint8Array;

/** A deep copy. An object of your own class comes back as a plain object. */
declare function structuredClone<T>(value: T): T;

/** Text to UTF-8. */
declare class TextEncoder {
  readonly encoding: string;
  encode(text?: string): Uint8Array;
  encodeInto(text: string, room: Uint8Array): { read: number; written: number };
}

/** UTF-8 to text. */
declare class TextDecoder {
  constructor(encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
  readonly encoding: string;
  decode(bytes?: ArrayBuffer | ArrayBufferView): string;
}

/** The fuel that the running hook may still spend. One unit is one nanosecond on the clock. */
declare function fuelLeft(): number;

/**
 * The value that `BOT@NAME=VALUE` or `tune` gave this parameter, or else `usual`, whose type says how
 * to read it. A number need not be whole.
 */
declare function param(name: string, usual: number): number;
declare function param(name: string, usual: boolean): boolean;
declare function param(name: string, usual: string): string;

/** A clock that gives the same times whenever a game is played again. */
declare const performance: {
  /** Milliseconds on the bot's clock, which counts fuel. */
  now(): number;
};
