// What the editor does differently for each language.
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { indentUnit, StreamLanguage } from "@codemirror/language";
import { c, cpp, java } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import type { Extension } from "@codemirror/state";
import { isCompiled, type Language } from "../work/languages";
import { completing, help } from "./help";
import { lineOfPythonHook, pythonHelp } from "./python";
import { referenceOf } from "./reference";
import { lineOfHook } from "./syntax";

const COMPILED: Partial<Record<Language, typeof c>> = { c, cpp, java, go, rs: rust };

export function supportFor(language: Language, game: string): Extension {
  const parser = COMPILED[language];
  if (parser)
    return [StreamLanguage.define(parser), indentUnit.of(language === "go" ? "\t" : "    ")];
  if (language === "py") return [python(), indentUnit.of("    "), completing, pythonHelp(game)];
  const isTypeScript = language === "ts";
  return [
    javascript({ typescript: isTypeScript }),
    completing,
    help(referenceOf(game), isTypeScript),
  ];
}

/** Where a hook is defined, from 1, given its name in JavaScript. */
export function findHook(language: Language, code: string, hook: string): number | undefined {
  if (isCompiled(language)) return lineOfCompiledHook(code, hook);
  return language === "py"
    ? lineOfPythonHook(code, hook)
    : lineOfHook(code, language === "ts", hook);
}

/** Each language spells it in its own case, and mentions it first where it is defined. */
function lineOfCompiledHook(code: string, hook: string): number | undefined {
  const plain = (text: string) => text.replaceAll("_", "").toLowerCase();
  const definition = new RegExp(`\\b${plain(hook)}\\s*\\(`);
  return code.split("\n").findIndex((line) => definition.test(plain(line))) + 1 || undefined;
}
