// Completion of a game's hooks, fields and helpers in Python, read from the SDK's own source.
import { type CompletionContext, type CompletionResult, ifNotIn } from "@codemirror/autocomplete";
import { pythonLanguage } from "@codemirror/lang-python";
import type { Extension } from "@codemirror/state";
import { referenceOf } from "./reference";

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** What an author can use of a game's module: its signatures and their descriptions. */
export function pythonOutline(game: string): string {
  return PYTHON_SDK[`${game}.py`]
    .replace(/ wit\/.*/, "")
    .replace(/^( {4}\w+: )"(.*)"$/gm, "$1$2")
    .replace(/^(#|from |_|def _).*\n(?:[ }].*\n)*/gm, "")
    .replace(/^( *)(def .*\n\1 {4}"""[^]*?"""\n|def .*\n)(?:\1 {4}.*\n)*/gm, "$1$2")
    .replace(/\n{3,}/g, "\n\n");
}

/** Of two definitions, the later replaces the earlier. */
export function lineOfPythonHook(code: string, hook: string): number | undefined {
  const definition = new RegExp(`^\\s*(async\\s+)?def\\s+${snakeCase(hook)}\\b`);
  return code.split("\n").findLastIndex((line) => definition.test(line)) + 1 || undefined;
}

export function pythonHelp(game: string): Extension {
  const hooks = referenceOf(game).hooks.map(({ name }) => snakeCase(name));
  const outline = pythonOutline(game);
  const blocks = outline.split(/^(?=\S)/m);
  const bodyOf = (type?: string) => blocks.find((it) => it.startsWith(`class ${type}(`)) ?? "";

  /** For `data.op_turn_result`, where `data` is the parameter of the hook that `before` ends in. */
  function membersOf([variable, ...fields]: string[], before: string): string[] {
    const [, hook, parameter] = [...before.matchAll(/def (\w+)\((?:self, *)?(\w*)/g)].at(-1) ?? [];
    if (parameter !== variable) return [];
    const type = fields.reduce(
      (outer, field) => bodyOf(outer).match(`\\b${field}: (\\w+)`)?.[1],
      outline.match(`\\b${hook}\\(\\w+: (\\w+)`)?.[1],
    );
    const members = bodyOf(type).matchAll(/^ {4}(?:def (\w+)|(\w+): )/gm);
    return Array.from(members, ([, method, field]) => method ?? field);
  }

  function complete(context: CompletionContext): CompletionResult | null {
    const typed = context.matchBefore(/(\bdef |\b(\w+\.)+)\w*/);
    if (!typed) return null;
    const labels = typed.text.startsWith("def ")
      ? hooks
      : membersOf(typed.text.split(".").slice(0, -1), context.state.sliceDoc(0, typed.from));
    const from = context.matchBefore(/\w*/)?.from ?? context.pos;
    return { from, options: labels.map((label) => ({ label })), validFor: /^\w*$/ };
  }
  return pythonLanguage.data.of({ autocomplete: ifNotIn(["String", "Comment"], complete) });
}
