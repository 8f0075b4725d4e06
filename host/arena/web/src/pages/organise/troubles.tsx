import { request, useAction } from "../../api";
import { when } from "../../format";
import { Alert } from "../../parts";
import { links } from "../../route";
import type { Troubles } from "./types";

/** Withdrawn bots and failed builds. With no `onChange`, nothing can be reinstated. */
export function TroubleLists({
  troubles,
  onChange,
}: {
  troubles: Troubles;
  onChange?: () => void;
}) {
  const { withdrawn, failed_builds: failedBuilds } = troubles;
  const { problem, run } = useAction();
  const reinstate = (id: number) =>
    run(() => request("POST", `organiser/bots/${id}/reinstate`).finally(onChange));
  return (
    <>
      <h3>Withdrawn bots</h3>
      {withdrawn.length === 0 && <p class="soft">None.</p>}
      {withdrawn.map(({ id, name, owner, reason }) => (
        <p key={id}>
          <a href={links.bot(id)}>
            <bdi>{name}</bdi>
          </a>{" "}
          by <bdi>{owner}</bdi> was withdrawn for {reason}.{" "}
          {onChange && <button onClick={() => reinstate(id)}>Reinstate</button>}
        </p>
      ))}
      <Alert problem={problem} />
      <h3>Submissions that did not build</h3>
      {failedBuilds.length === 0 && <p class="soft">None.</p>}
      {failedBuilds.map(({ owner, bot, file, received, messages }) => (
        <details key={`${owner} ${received} ${bot}`} class="fold">
          <summary>
            <bdi>{bot}</bdi> by <bdi>{owner}</bdi>, <bdi>{file}</bdi>, {when(received)}
          </summary>
          <pre class="command">{messages}</pre>
        </details>
      ))}
    </>
  );
}
