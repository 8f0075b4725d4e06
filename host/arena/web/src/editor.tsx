import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useRef } from "preact/hooks";

/** A line to point at. A new object points again, even at the same line. */
export interface Mark {
  line: number;
  message: string;
  takesFocus: boolean;
}

interface Props {
  text: string;
  isTypeScript: boolean;
  mark?: Mark;
  onChange: (text: string) => void;
  onRun: () => void;
}

export function Editor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    const run = () => (latest.current.onRun(), true);
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        [lineNumbers(), lintGutter(), highlightActiveLine(), history(), EditorView.lineWrapping],
        [bracketMatching(), closeBrackets(), indentOnInput(), syntaxHighlighting(classHighlighter)],
        javascript({ typescript: props.isTypeScript }),
        keymap.of([{ key: "Mod-Enter", run }, indentWithTab]),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Your bot's code", tabindex: "0" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) latest.current.onChange(update.state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [props.isTypeScript]);

  useEffect(() => {
    const [editor, insert] = [view.current, latest.current.text];
    if (editor && editor.state.doc.toString() !== insert) {
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
    }
  }, [props.text]);

  useEffect(() => {
    const [editor, mark] = [view.current, props.mark];
    if (!editor) return;
    if (!mark) return editor.dispatch(setDiagnostics(editor.state, []));
    const { from, to } = editor.state.doc.line(Math.min(mark.line, editor.state.doc.lines));
    const error = { from, to, severity: "error" as const, message: mark.message };
    editor.dispatch(setDiagnostics(editor.state, [error]));
    if (mark.takesFocus) {
      editor.dispatch({ selection: { anchor: from }, scrollIntoView: true });
      editor.focus();
    }
  }, [props.mark]);

  return <div class="editor" ref={parent} />;
}
