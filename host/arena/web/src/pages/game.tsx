import { useEffect } from "preact/hooks";
import { useApi } from "../api";
import { keyOfBot } from "../ladders";
import { Pending } from "../parts";
import type { GameRecord } from "../types";
import { Viewer } from "../viewer/viewer";
import type { PageProps } from "./shared";

interface Props extends PageProps {
  id: string;
  /** The side to take. */
  seat: number;
  /** From the link, since a record does not name it. */
  contest: string | null;
}

export function LadderGame({ id, seat, contest, onLadder }: Props) {
  const loaded = useApi<GameRecord>(`games/${id}`);
  const record = loaded.data;
  useEffect(() => record && onLadder(keyOfBot({ game: record.game, contest })), [record]);
  if (!record) return <Pending loaded={loaded} />;
  return (
    <div class="alone">
      <Viewer record={record} me={record.players[seat] ? seat : 0} />
    </div>
  );
}
