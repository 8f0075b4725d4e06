import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const OPENERS: Record<string, string> = { "}": "{", "]": "[", ")": "(" };

/** CodeMirror types over a bracket that it added only while that is on the same line. */
function typeOverOnNextLine(view: EditorView, from: number, to: number, typed: string): boolean {
  if (from !== to || !Object.hasOwn(OPENERS, typed)) return false;
  const { doc } = view.state;
  const line = doc.lineAt(from);
  if (line.text.trim() || line.number === doc.lines) return false;
  const next = doc.line(line.number + 1);
  if (!next.text.trimStart().startsWith(typed)) return false;
  // If one is missing somewhere, the author is putting it back.
  const count = (bracket: string) => doc.toString().split(bracket).length;
  if (count(OPENERS[typed]) > count(typed)) return false;
  view.dispatch({
    changes: { from: line.from, to: next.from },
    selection: { anchor: line.from + next.text.indexOf(typed) + 1 },
    userEvent: "input.type",
  });
  return true;
}

/** Closes brackets, in such a way that code which is typed out in full gains none. */
export const brackets: Extension = [
  Prec.high(EditorView.inputHandler.of(typeOverOnNextLine)),
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
];
