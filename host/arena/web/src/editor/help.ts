// Completion and hover help for a game's hooks, their fields and the helpers.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  CompletionContext,
  completionKeymap,
  type CompletionResult,
  selectedCompletion,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { completionPath, javascriptLanguage } from "@codemirror/lang-javascript";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { aboutParts, type Item, type Reference } from "./reference";
import { functionsAround, parameterAt } from "./syntax";

const WORD = /^[\w$]*$/;

const named = (items: Item[] | undefined, name: string) =>
  items?.find((item) => item.name === name);

function card(item: Item): HTMLElement {
  const element = (tag: string, ...children: (Node | string)[]) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const about = aboutParts(item).map((part, place) => (place % 2 ? element("code", part) : part));
  const fields = item.members.map(({ name }) => name).join(", ");
  const whole = element("div", element("code", item.signature), element("p", ...about));
  if (fields) whole.append(element("p", `It has ${fields}.`));
  whole.className = "help";
  return whole;
}

/** What a plain name means at `node`: a hook's parameter, a helper or a hook. */
function meaning(
  reference: Reference,
  state: EditorState,
  node: SyntaxNode,
  name: string,
): Item | undefined {
  const parameter = parameterAt(node, name, ({ from, to }) => state.sliceDoc(from, to));
  if (!parameter) return named(reference.globals, name) ?? named(reference.hooks, name);
  const hook = named(reference.hooks, parameter.of ?? "");
  if (hook) return hook.parameters?.[parameter.place];
  // In the author's own function, a type or the usual name says what was passed on.
  const required = reference.hooks.filter(({ isOptional }) => !isOptional);
  const parametersOf = (hooks: Item[]) => hooks.flatMap(({ parameters }) => parameters ?? []);
  if (!parameter.type) return named(parametersOf(required), name);
  return parametersOf(reference.hooks).find(
    ({ type, members }) => members.length > 0 && type === parameter.type,
  );
}

function itemAt(
  reference: Reference,
  state: EditorState,
  node: SyntaxNode,
  [first, ...rest]: readonly string[],
) {
  const start = meaning(reference, state, node, first);
  return rest.reduce((item, name) => named(item?.members, name), start);
}

const completion = (item: Item): Completion => ({
  label: item.name,
  type: item.parameters ? "function" : "property",
  info: () => card(item),
});

function wholeHook(hook: Item, isTypeScript: boolean): Completion {
  const parameters = hook.parameters?.map(({ name, signature }) =>
    isTypeScript ? signature : name,
  );
  const returns = isTypeScript ? `: ${hook.type}` : "";
  const template = `function ${hook.name}(${parameters?.join(", ")})${returns} {\n\t#{}\n}`;
  return snippetCompletion(template, { ...completion(hook), detail: "hook" });
}

function complete(
  reference: Reference,
  isTypeScript: boolean,
  context: CompletionContext,
): CompletionResult | null {
  const node = syntaxTree(context.state).resolveInner(context.pos, -1);
  const depth = functionsAround(node).length;
  if (
    node.name === "VariableDefinition" &&
    node.parent?.name === "FunctionDeclaration" &&
    depth === 1
  ) {
    return { from: node.from, options: reference.hooks.map(completion), validFor: WORD };
  }
  const typed = completionPath(context);
  if (!typed) return null;
  const hooks = depth === 0 ? reference.hooks.map((hook) => wholeHook(hook, isTypeScript)) : [];
  const options =
    typed.path.length > 0
      ? itemAt(reference, context.state, node, typed.path)?.members.map(completion)
      : [...reference.globals.map(completion), ...hooks];
  return options ? { from: context.pos - typed.name.length, options, validFor: WORD } : null;
}

function hover(
  reference: Reference,
  { state }: EditorView,
  at: number,
  side: -1 | 1,
): Tooltip | null {
  const node = syntaxTree(state).resolveInner(at, side);
  const name = state.sliceDoc(node.from, node.to);
  let item: Item | undefined;
  if (node.name === "PropertyName") {
    const path = completionPath(new CompletionContext(state, node.to, true))?.path ?? [];
    item = itemAt(reference, state, node, [...path, name]);
  } else if (node.name === "VariableName" || node.parent?.name === "ParamList") {
    item = meaning(reference, state, node, name);
  } else if (node.name.endsWith("Definition") && functionsAround(node).length <= 1) {
    item = named(reference.hooks, name);
  }
  if (!item) return null;
  const dom = card(item);
  return { pos: node.from, end: node.to, above: true, create: () => ({ dom }) };
}

/** After a word that is already whole, Enter means a new line. */
function acceptUnlessWhole(view: EditorView): boolean {
  const word = view.state.wordAt(view.state.selection.main.head);
  const choice = selectedCompletion(view.state);
  const isWhole =
    word && choice?.label === view.state.sliceDoc(word.from, word.to) && choice.detail !== "hook";
  return !isWhole && acceptCompletion(view);
}

/** The list of completions and its keys, in any language. */
export const completing: Extension = [
  autocompletion({ defaultKeymap: false, icons: false }),
  Prec.highest(
    keymap.of([
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
      { key: "Enter", run: acceptUnlessWhole },
      { key: "Tab", run: acceptCompletion },
    ]),
  ),
];

export function help(reference: Reference, isTypeScript: boolean): Extension {
  const autocomplete = (context: CompletionContext) => complete(reference, isTypeScript, context);
  return [
    javascriptLanguage.data.of({ autocomplete }),
    hoverTooltip((view, at, side) => hover(reference, view, at, side)),
  ];
}
