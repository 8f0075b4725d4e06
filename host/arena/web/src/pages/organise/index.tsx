import { type Fields, query, request, useApi } from "../../api";
import { counted, when } from "../../format";
import { Pending, Stale } from "../../parts";
import { goTo, links } from "../../route";
import { announceChange } from "../../session";
import { LogIn } from "../account/log-in";
import { ContestTable } from "../contests";
import type { PageProps } from "../shared";
import { ManageContest } from "./contest";
import { NewContest } from "./file";
import { TroubleLists } from "./troubles";
import type { Load, ManagedContest, Overview } from "./types";

/** Of one contest if `name` is not empty. The routes check the role too. */
export function Organise({ name, ...props }: PageProps & { name: string }) {
  if (props.me.name === null) return <LogIn {...props} />;
  if (!props.me.organiser) {
    return (
      <div class="page">
        <h1>This page is for organisers</h1>
        <p>
          The arena's operator grants the role with <code>sutda-host admin add-organiser NAME</code>
          .
        </p>
      </div>
    );
  }
  return name ? <ManageContest name={name} /> : <WholeArena {...props} />;
}

const loadText = ({ running, waiting }: Load): string => `${running} running, ${waiting} waiting`;

function Queue({ queue }: Pick<Overview, "queue">) {
  return (
    <ul aria-label="Queue">
      <li>Ladder games that are planned: {queue.games.toLocaleString("en")}</li>
      {queue.failing_batches > 0 && (
        <li class="bad">
          Batches that fail and are being tried again: {queue.failing_batches}.{" "}
          <code>admin status</code> says why.
        </li>
      )}
      <li>Practice and admission: {loadText(queue.practice)}</li>
      <li>
        Builds:{" "}
        {queue.builds ? loadText(queue.builds) : "off, since the server has no --build-source"}
      </li>
      {queue.workers.map(({ name, jobs, seen, has_failed }) => (
        <li key={name} class={has_failed ? "bad" : ""}>
          Worker <bdi>{name}</bdi>: {has_failed ? "it stopped itself" : counted(jobs, "job")}, last
          seen {when(seen)}
        </li>
      ))}
    </ul>
  );
}

function WholeArena(props: PageProps) {
  const loaded = useApi<Overview>("organiser", 2000);
  async function create(name: string, file: Blob, fields: Fields) {
    const made = await request<ManagedContest>(
      "POST",
      `organiser/contests${query({ name, ...fields })}`,
      file,
    );
    await announceChange();
    goTo(links.organise(made.name));
  }
  return (
    <div class="page">
      <h1>Organise</h1>
      <ContestTable {...props} linkTo={links.organise} />
      <h2>A new contest</h2>
      <NewContest me={props.me} onCreate={create} />
      <h2>The queue</h2>
      {loaded.data ? (
        <>
          <Stale loaded={loaded} />
          <Queue queue={loaded.data.queue} />
          <h2>The games' own ladders</h2>
          <a class="button" href="api/organiser/export">
            Export all games
          </a>
          <TroubleLists troubles={loaded.data} onChange={loaded.reload} />
        </>
      ) : (
        <Pending loaded={loaded} />
      )}
    </div>
  );
}
