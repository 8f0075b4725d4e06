import { useState } from "preact/hooks";
import { query, request, useAction } from "../api";
import { Alert } from "../parts";
import { useStored } from "../stored";
import type { PageProps } from "./shared";

export function Submit({ game, me, onChange, file }: PageProps & { file: () => File }) {
  const [name, setName] = useStored(`name.${game.name}`, "");
  const [submitted, setSubmitted] = useState<{ id: number; version: number }>();
  const { problem, run } = useAction();
  if (me.name === null) {
    return (
      <p>
        <a href="#/account">Log in or register</a> to put this bot on the ladder.
      </p>
    );
  }
  function submit(event: Event) {
    event.preventDefault();
    run(async () => {
      const bot = file();
      setSubmitted(undefined);
      setSubmitted(
        await request("POST", `bots?${query({ game: game.name, name, file: bot.name })}`, bot),
      );
      onChange();
    });
  }
  return (
    <form onSubmit={submit}>
      <div class="row">
        <label>
          Bot's name
          <input
            required
            maxLength={64}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button>Submit to the ladder</button>
      </div>
      <Alert problem={problem} />
      <p role="status">
        {submitted && (
          <a href={`#/bot/${submitted.id}`}>Version {submitted.version} is on the ladder.</a>
        )}
      </p>
    </form>
  );
}
