import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { LineError } from "../types";
import type { Draft } from "../work/draft";
import type { Language } from "../work/languages";
import { brackets } from "./brackets";
import { supportFor } from "./languages";

/** A line to point at. A new object points again, even at the same line. */
export interface Mark {
  line: number;
  message: string;
  takesFocus: boolean;
  /** All of a compiler's errors, which are shown in place of `message`. */
  errors?: LineError[];
}

interface Props {
  draft: Draft;
  game: string;
  language: Language;
  mark?: Mark;
  onRun: () => void;
}

/** Marks a change that came from the draft, which must not be reported back to it as typing. */
const fromDraft = Annotation.define<boolean>();
const KEPT_FIELDS = { history: historyField };

export function Editor({ draft, game, language, mark, onRun }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const run = useRef(onRun);
  run.current = onRun;

  useLayoutEffect(() => {
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), history(), EditorView.lineWrapping],
      [bracketMatching(), brackets, indentOnInput(), syntaxHighlighting(classHighlighter)],
      supportFor(language, game),
      keymap.of([{ key: "Mod-Enter", run: () => (run.current(), true) }, indentWithTab]),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Your bot's code", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        const isEcho = update.transactions.every((change) => change.annotation(fromDraft));
        if (update.docChanged && !isEcho) draft.edit(update.state.doc.toString());
      }),
    ];
    const state = draft.editorState
      ? EditorState.fromJSON(draft.editorState, { extensions }, KEPT_FIELDS)
      : EditorState.create({ doc: draft.text, extensions });
    const editor = new EditorView({ parent: parent.current ?? undefined, state });
    view.current = editor;
    return () => {
      draft.editorState = editor.state.toJSON(KEPT_FIELDS);
      editor.destroy();
    };
  }, [draft]);

  // A plain effect runs later, when the next key may already have made this text stale.
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === draft.text) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: draft.text },
      annotations: [fromDraft.of(true), isolateHistory.of("full")],
    });
  }, [draft, draft.text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    if (!mark) return editor.dispatch(setDiagnostics(editor.state, []));
    const { doc } = editor.state;
    const lineAt = (line: number) => doc.line(Math.min(line, doc.lines));
    const errors = (mark.errors ?? [mark]).map(({ line, message }) => {
      const { from, to } = lineAt(line);
      return { from, to, severity: "error" as const, message };
    });
    editor.dispatch(setDiagnostics(editor.state, errors));
    if (mark.takesFocus) {
      editor.dispatch({ selection: { anchor: lineAt(mark.line).from }, scrollIntoView: true });
      editor.focus();
    }
  }, [mark]);

  return <div class="editor" ref={parent} />;
}
