// What the editor does differently for each language.
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import type { Language } from "../work/bench";
import { completing, help } from "./help";
import { lineOfPythonHook, pythonHelp } from "./python";
import { referenceOf } from "./reference";
import { lineOfHook } from "./syntax";

export function supportFor(language: Language, game: string): Extension {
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
  return language === "py"
    ? lineOfPythonHook(code, hook)
    : lineOfHook(code, language === "ts", hook);
}
