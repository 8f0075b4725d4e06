import { useAction } from "../../api";
import { Alert } from "../../parts";
import type { Arena } from "../../types";
import type { Bench } from "../../work/bench";
import { readUpload } from "../../work/source";

/** They were about a file that is no longer the bot. */
export function clearFailures(bench: Bench): void {
  bench.trials.failure.value = undefined;
  bench.submission.dismiss();
}

export function UploadButton({ bench, arena, text }: { bench: Bench; arena: Arena; text: string }) {
  const { problem, run } = useAction();
  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (!file) return;
    run(async () => {
      bench.upload.value = await readUpload(file, arena.max_file_bytes);
      clearFailures(bench);
    });
  }
  return (
    <>
      <label class="button">
        {text}
        <input
          type="file"
          class="unseen"
          accept=".wasm,.js,.mjs,.cjs,.ts,.mts,.cts"
          onChange={(event) => choose(event.currentTarget)}
        />
      </label>
      <Alert problem={problem} />
    </>
  );
}
