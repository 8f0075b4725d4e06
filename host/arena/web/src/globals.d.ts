/** Each starter's text by file name, put in by bundle.js. */
declare const STARTERS: Record<string, string>;

declare module "*.css";
