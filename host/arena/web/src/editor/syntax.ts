// Questions about a script's syntax tree.
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import type { SyntaxNode } from "@lezer/common";

export type TextOf = (node: SyntaxNode) => string;

const FUNCTIONS = [
  "FunctionDeclaration",
  "FunctionExpression",
  "ArrowFunction",
  "MethodDeclaration",
];
const NAMES = ["VariableDefinition", "PropertyDefinition", "VariableName", "PropertyName"];

/** An object's method is a property with a list of parameters. */
const isFunction = (node: SyntaxNode): boolean =>
  FUNCTIONS.includes(node.name) ||
  (node.name === "Property" && node.getChild("ParamList") !== null);

/** Innermost first. */
export function functionsAround(node: SyntaxNode): SyntaxNode[] {
  const found = [];
  for (let outer = node.parent; outer; outer = outer.parent)
    if (isFunction(outer)) found.push(outer);
  return found;
}

/** The name that a function is declared with, or assigned to. */
export function nameOf(definition: SyntaxNode): SyntaxNode | undefined {
  const isValue = ["FunctionExpression", "ArrowFunction"].includes(definition.name);
  if (!isValue)
    return (
      definition.getChild("VariableDefinition") ??
      definition.getChild("PropertyDefinition") ??
      undefined
    );
  if (
    !["VariableDeclaration", "AssignmentExpression", "Property"].includes(
      definition.parent?.name ?? "",
    )
  )
    return;
  for (let before = definition.prevSibling; before; before = before.prevSibling) {
    if (NAMES.includes(before.name)) return before;
    if (before.name === "MemberExpression") return before.lastChild ?? undefined;
  }
}

/** Where a hook is defined, from 1. Functions inside others count only if there is no outer one. */
export function lineOfHook(code: string, isTypeScript: boolean, hook: string): number | undefined {
  const language = isTypeScript ? typescriptLanguage : javascriptLanguage;
  let best: { from: number; depth: number } | undefined;
  language.parser.parse(code).iterate({
    enter({ node }) {
      const name = isFunction(node) ? nameOf(node) : undefined;
      if (!name || code.slice(name.from, name.to) !== hook) return;
      const depth = functionsAround(node).length;
      // Of two at one depth, the later replaces the earlier.
      if (!best || depth <= best.depth) best = { from: name.from, depth };
    },
  });
  return best && code.slice(0, best.from).split("\n").length;
}

export interface Parameter {
  /** The name of its function. */
  of?: string;
  place: number;
  /** The type that it is annotated with. */
  type?: string;
}

/** The parameter that `name` means at `node`. */
export function parameterAt(node: SyntaxNode, name: string, textOf: TextOf): Parameter | undefined {
  for (const definition of functionsAround(node)) {
    const all = definition.getChild("ParamList")?.getChildren("VariableDefinition") ?? [];
    const place = all.findIndex((parameter) => textOf(parameter) === name);
    if (place < 0) continue;
    const [owner, annotation] = [nameOf(definition), all[place].nextSibling?.getChild("TypeName")];
    return { of: owner && textOf(owner), place, type: annotation ? textOf(annotation) : undefined };
  }
}
