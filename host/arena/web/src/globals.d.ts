/** Each starter's text by file name, put in by bundle.js. */
declare const STARTERS: Record<string, string>;

/** Each game's hooks and helpers, put in by bundle.js. */
declare const REFERENCES: Record<string, import("./editor/reference").Reference>;

declare module "*.css";
