import { Editor, type Mark } from "../../editor/editor";
import { timeOrDate } from "../../format";
import { interfaceOf } from "../../ladders";
import type { Arena, Game } from "../../types";
import type { Bench } from "../../work/bench";
import { isCompiled, type Language, LANGUAGES, languagesOf } from "../../work/languages";
import { hasMergedDrafts } from "../../work/owners";
import type { Source } from "../../work/source";
import { History } from "./history";
import { Rules } from "./rules";
import { UploadButton } from "./upload";

interface Props {
  bench: Bench;
  arena: Arena;
  game: Game;
  mark?: Mark;
  onRun: () => void;
}

/** The editor with its buttons, or the upload that takes its place. */
export function Code({ bench, arena, game, mark, onRun }: Props) {
  const { draft, language } = bench;
  const upload = bench.upload.value;
  function reset() {
    if (confirm("Replace your code with the starter? It stays in History."))
      draft.replace({ text: draft.starter });
  }
  return (
    <>
      <div class="row">
        <h1>Your bot</h1>
        {!upload && (
          <>
            <select
              aria-label="Language"
              value={language.value}
              onChange={(event) => (language.value = event.currentTarget.value as Language)}
            >
              {[...new Set([...languagesOf(arena), language.value])].map((extension) => (
                <option value={extension}>{LANGUAGES[extension]}</option>
              ))}
            </select>
            <History draft={draft} />
            <button onClick={reset}>Reset</button>
          </>
        )}
        <UploadButton bench={bench} arena={arena} text="Upload" />
        <Rules game={game} language={language.value} />
      </div>
      {upload ? (
        <Uploaded bench={bench} upload={upload} />
      ) : (
        <>
          <Editor
            draft={draft}
            game={interfaceOf(game)}
            language={language.value}
            mark={mark}
            onRun={onRun}
          />
          {!draft.isSaved.value && (
            <p class="banner" role="alert">
              This browser's storage is full or switched off, so this code is lost when the tab
              closes. Copy it somewhere safe.
            </p>
          )}
          {hasMergedDrafts(game) && (
            <p class="note">
              History has both your account's drafts and those written here while logged out.
            </p>
          )}
          <p class="soft small">
            {isCompiled(language.value)
              ? "Ctrl+Enter compiles it on the arena, which takes some seconds, and starts a game."
              : "Ctrl+Enter starts a game, and Ctrl+Space suggests names."}{" "}
            Escape and then Tab leaves the editor.
          </p>
        </>
      )}
    </>
  );
}

function Uploaded({ bench, upload }: { bench: Bench; upload: Source }) {
  return (
    <div class="uploaded">
      {upload.bytes ? (
        <p>
          Playing{" "}
          <b>
            <bdi>{upload.name}</bdi>
          </b>
          {upload.changed && `, as it was at ${timeOrDate(upload.changed)}`}
        </p>
      ) : (
        <p class="bad">
          The browser let go of{" "}
          <b>
            <bdi>{upload.name}</bdi>
          </b>{" "}
          when the page was reloaded. Upload it again.
        </p>
      )}
      <button onClick={() => bench.setUpload(null)}>Back to the editor</button>
    </div>
  );
}
