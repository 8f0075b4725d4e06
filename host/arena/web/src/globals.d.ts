/** Each starter's text by file name, put in by bundle.js. */
declare const STARTERS: Record<string, string>;

/** Each game's hooks and helpers, put in by bundle.js. */
declare const REFERENCES: Record<string, import("./editor/reference").Reference>;

declare module "*.css";

/** The modules of Python's SDK, by file name. */
declare const PYTHON_SDK: Record<string, string>;
