import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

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

/** Marks a change that came from the page, which must not be reported back to it as typing. */
const fromProps = Annotation.define<boolean>();

export function Editor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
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
          const isEcho = update.transactions.every((change) => change.annotation(fromProps));
          if (update.docChanged && !isEcho) latest.current.onChange(update.state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [props.isTypeScript]);

  // A plain effect runs later, when the next key may already have made this text stale.
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === props.text) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: props.text },
      annotations: fromProps.of(true),
    });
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
