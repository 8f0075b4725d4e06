// The editor's languages, by their files' usual extensions.
import type { Arena } from "../types";

export const LANGUAGES = {
  js: "JavaScript",
  ts: "TypeScript",
  py: "Python",
  c: "C",
  cpp: "C++",
  rs: "Rust",
  go: "Go",
  java: "Java",
};
export type Language = keyof typeof LANGUAGES;

const ALL = Object.keys(LANGUAGES) as Language[];
const OTHER_EXTENSIONS: Record<string, Language> = { mts: "ts", cts: "ts", cc: "cpp", cxx: "cpp" };

export const isCompiled = (language: Language): boolean => !["js", "ts", "py"].includes(language);

const NAMES: Partial<Record<Language, string>> = { rs: "rust", py: "python" };

/** What the arena calls it. */
export const nameOf = (language: Language): string => NAMES[language] ?? language;

/** The scripts, and what this arena compiles. */
export const languagesOf = ({ builds }: Arena): Language[] =>
  ALL.filter((language) => !isCompiled(language) || builds.includes(nameOf(language)));

export function languageOfFile(name: string): Language {
  const extension = name.split(".").at(-1)?.toLowerCase() ?? "";
  const meant = Object.hasOwn(OTHER_EXTENSIONS, extension)
    ? OTHER_EXTENSIONS[extension]
    : extension;
  return ALL.find((language) => language === meant) ?? "js";
}
