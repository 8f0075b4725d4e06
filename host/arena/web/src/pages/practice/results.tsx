import type { Mark } from "../../editor/editor";
import { listed, settingsText, timeOrDate } from "../../format";
import { Notes } from "../../parts";
import type { Arena, Game, Moment } from "../../types";
import { Viewer } from "../../viewer/viewer";
import type { Bench } from "../../work/bench";
import { isSameSource } from "../../work/source";
import type { Matchup } from "../../work/trials";
import { CostliestLines } from "./costs";
import { MatchReport } from "./match";
import { type Place, Refusal, ShowLine } from "./refusal";

interface Props {
  bench: Bench;
  arena: Arena;
  game: Game;
  onMark: (mark: Mark) => void;
  onWatch: (matchup: Matchup, moment: Moment) => void;
}

/** Says what the results below it were played with, since the editor and the menus move on. */
function Caption({
  matchup: { source, opponents, settings },
  bench,
}: {
  matchup: Matchup;
  bench: Bench;
}) {
  const names = opponents.map(({ name, version }) => (version ? `${name} v${version}` : name));
  return (
    <p class="soft small matchup">
      <bdi>{source.name}</bdi>{" "}
      {source.changed ? `as of ${timeOrDate(source.changed)}` : "(the starter)"}, against{" "}
      <bdi>{listed(names)}</bdi>, with {settingsText(settings)}.{" "}
      {!isSameSource(source, bench.source) && <b class="bad">Your bot has changed since.</b>}
    </p>
  );
}

export function Results({ bench, arena, game, onMark, onWatch }: Props) {
  const { trials } = bench;
  const { game: played, match } = trials.results.value;
  const failure = trials.failure.value;
  const latest = match ?? played;
  const mySeat = played?.moment?.seat ?? 0;
  const showLine = (place: Place, label?: string) =>
    latest && (
      <ShowLine
        bench={bench}
        source={latest.matchup.source}
        onMark={onMark}
        place={place}
        label={label}
      />
    );
  return (
    <div class="results">
      {failure && <Refusal {...failure} bench={bench} arena={arena} onMark={onMark} />}
      {latest && <Caption matchup={latest.matchup} bench={bench} />}
      <Notes notes={latest?.notes} />
      {played && (
        <Viewer
          key={played.shown}
          record={played.record}
          me={mySeat}
          round={played.moment?.round}
          tally={trials.tally}
          onClearTally={() => trials.clearTally()}
          lineButton={(fault, seat) => seat === mySeat && showLine(fault)}
        />
      )}
      {played?.lines && (
        <CostliestLines
          lines={played.lines}
          fuel={played.record.players[mySeat].fuel}
          source={played.matchup.source}
          lineButton={(place) => showLine(place, "Line")}
        />
      )}
      {match && (
        <MatchReport
          result={match}
          lineButton={showLine}
          onWatch={(moment) => onWatch(match.matchup, moment)}
        />
      )}
      {!latest && !failure && (
        <div class="empty">
          <h2>{game.title}</h2>
          <p>{game.about}</p>
          <p class="soft">
            {bench.isStarter
              ? "The starter already plays. Press Start to watch it, then teach it to win."
              : "Press Start to watch your bot play."}
          </p>
        </div>
      )}
    </div>
  );
}
