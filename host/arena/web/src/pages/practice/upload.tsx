import { useAction } from "../../api";
import { Alert } from "../../parts";
import type { Arena } from "../../types";
import type { Bench } from "../../work/bench";
import { readUpload } from "../../work/source";

const PLAYABLE = ".wasm,.js,.mjs,.cjs,.ts,.mts,.cts,.py,.zip";
const SOURCE = ".c,.cpp,.cc,.cxx,.rs,.go,.java";

export function UploadButton({ bench, arena, text }: { bench: Bench; arena: Arena; text: string }) {
  const { problem, run } = useAction();
  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (!file) return;
    run(async () => bench.setUpload(await readUpload(file, arena.max_file_bytes)));
  }
  return (
    <>
      <label class="button">
        {text}
        <input
          type="file"
          class="unseen"
          accept={arena.builds.length > 0 ? `${PLAYABLE},${SOURCE}` : PLAYABLE}
          onChange={(event) => choose(event.currentTarget)}
        />
      </label>
      <Alert problem={problem} />
    </>
  );
}
