import { useEffect } from "preact/hooks";
import { useApi } from "../api";
import { Pending } from "../parts";
import type { GameRecord } from "../types";
import { Viewer } from "../viewer/viewer";
import type { PageProps } from "./shared";

/** `seat` is the side to take. */
export function LadderGame({ id, seat, game, onLadder }: PageProps & { id: string; seat: number }) {
  const loaded = useApi<GameRecord>(`games/${id}`);
  const record = loaded.data;
  useEffect(() => {
    // A record does not name its contest, so one of the same game stays chosen.
    if (record && record.game !== game.name) onLadder(record.game);
  }, [record]);
  if (!record) return <Pending loaded={loaded} />;
  return (
    <div class="alone">
      <Viewer record={record} me={record.players[seat] ? seat : 0} />
    </div>
  );
}
