import { counted, when } from "../../format";
import { Dialog } from "../../parts";
import { type Draft, type HistoryEntry, KEPT_ENTRIES } from "../../work/draft";

const MAX_PREVIEW_LENGTH = 20_000;
const MAX_HINT_LENGTH = 80;

/** The first line that sets an entry apart from the one before it, or else its first. */
function hint(entry: HistoryEntry, earlier: string): string {
  const known = new Set(earlier.split("\n"));
  const lines = entry.text.split("\n").filter((line) => line.trim());
  const line = lines.find((line) => !known.has(line)) ?? lines.at(0);
  return line?.trim().slice(0, MAX_HINT_LENGTH) ?? "";
}

function Entries({ draft, onDone }: { draft: Draft; onDone: () => void }) {
  const entries = draft.history().filter(({ text }) => text.trim() && text !== draft.starter);
  function restore(entry: HistoryEntry) {
    draft.replace(entry);
    onDone();
  }
  return (
    <>
      <p class="soft">
        This browser keeps your latest {KEPT_ENTRIES} drafts in this game and language, from all its
        tabs. Restoring one loses nothing.
      </p>
      {entries.length === 0 && <p>You have not changed the starter yet.</p>}
      <ol class="history">
        {entries.map((entry, place) => (
          <li key={entry.key}>
            <details>
              <summary>
                {when(entry.saved)}, {counted(entry.text.trimEnd().split("\n").length, "line")}
                {entry.note && (
                  <>
                    , <bdi>{entry.note}</bdi>
                  </>
                )}
                <code class="soft">{hint(entry, entries[place + 1]?.text ?? draft.starter)}</code>
              </summary>
              <pre tabIndex={0}>{entry.text.slice(0, MAX_PREVIEW_LENGTH)}</pre>
            </details>
            {entry.text === draft.text ? (
              <span class="soft">in the editor</span>
            ) : (
              <button onClick={() => restore(entry)}>Restore</button>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}

export function History({ draft }: { draft: Draft }) {
  return (
    <Dialog button="History" title="Earlier drafts">
      {(close) => <Entries draft={draft} onDone={close} />}
    </Dialog>
  );
}
