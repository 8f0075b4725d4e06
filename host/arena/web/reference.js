// Reads the SDK's type declarations into the page's help, so that each hook is described once.
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

/** @typedef {import("./src/editor/reference").Item} Item */
/** @typedef {import("./src/editor/reference").Reference} Reference */
/** @typedef {ts.VariableDeclaration | ts.FunctionDeclaration | ts.ParameterDeclaration | ts.PropertySignature | ts.MethodSignature} Declared */

const COMMON = "host.d.ts";

/**
 * @param {string} folder
 * @returns {Record<string, Reference>} By game.
 */
export function references(folder) {
  const statements = (/** @type {string} */ name) => {
    const text = readFileSync(`${folder}/${name}`, "utf8");
    return ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true).statements;
  };
  const games = readdirSync(folder).filter((name) => name !== COMMON);
  return Object.fromEntries(
    games.map((name) => [
      name.split(".")[0],
      reference([...statements(name), ...statements(COMMON)]),
    ]),
  );
}

/**
 * @param {ts.Statement[]} statements
 * @returns {Reference}
 */
function reference(statements) {
  const interfaces = statements.filter(ts.isInterfaceDeclaration);
  const aliases = statements.filter(ts.isTypeAliasDeclaration);

  /** @type {(type: ts.TypeNode | undefined) => readonly ts.TypeElement[]} */
  function membersOf(type) {
    if (type && ts.isUnionTypeNode(type)) return type.types.flatMap(membersOf);
    if (type && ts.isTypeLiteralNode(type)) return type.members;
    return interfaces.find(({ name }) => name.text === type?.getText())?.members ?? [];
  }

  /** @type {(node: ts.Node) => Item} */
  function item(node) {
    const declared = /** @type {Declared} */ (node);
    const name = declared.name?.getText() ?? "";
    const comment = ts.getJSDocCommentsAndTags(declared)[0]?.comment;
    const about = (ts.getTextOfJSDocComment(comment) ?? "").replace(/\s+/g, " ");
    const written = declared.type?.getText() ?? "";
    const spelt = aliases.find((alias) => alias.name.text === written)?.type.getText() ?? written;
    const type = /^(\{|Record<)/.test(spelt) ? "object" : spelt;
    const parameters = "parameters" in declared ? declared.parameters : undefined;
    const list = parameters ? `(${parameters.map((one) => one.getText()).join(", ")})` : "";
    return {
      name,
      type,
      signature: `${name}${list}: ${type}`,
      about,
      isOptional: "questionToken" in declared && declared.questionToken !== undefined,
      parameters: parameters?.map(item),
      members: parameters ? [] : membersOf(declared.type).map(item),
    };
  }

  /** @type {(statement: ts.Statement) => readonly ts.Node[]} */
  function globalsIn(statement) {
    if (ts.isVariableStatement(statement)) return statement.declarationList.declarations;
    return ts.isFunctionDeclaration(statement) ? [statement] : [];
  }

  const hooks = interfaces.filter(({ name }) => /(?<!Referee)Hooks$/.test(name.text));
  const globals = statements.flatMap(globalsIn).map(item);
  return {
    hooks: hooks.flatMap(({ members }) => members.map(item)),
    // A function's first overload stands for all.
    globals: globals.filter(({ name }, at) => name !== globals[at - 1]?.name),
  };
}
