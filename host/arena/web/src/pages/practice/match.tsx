import type { ComponentChild } from "preact";
import { counted, faultTitle, percent, signed } from "../../format";
import { Range, Table } from "../../parts";
import type { Fault, MatchResult, Moment, Report, ReportRow } from "../../types";

type Watch = (moment: Moment) => void;

interface Props {
  result: MatchResult;
  lineButton: (fault: Fault) => ComponentChild;
  onWatch: Watch;
}

export function MatchReport({ result, lineButton, onWatch }: Props) {
  const { first_fault: fault, win_rate_ci: interval } = result;
  return (
    <section class="match" aria-label="Match">
      <h2 aria-live="polite">
        Won {percent(result.win_rate)} of {counted(result.games, "game")}
        {result.draws > 0 && `, and drew ${percent(result.draws / result.games)}`}
      </h2>
      {result.games < result.planned_games && (
        <p class="note">
          The time limit for one request cut this match short, after {result.games} of{" "}
          {counted(result.planned_games, "game")}.
        </p>
      )}
      <Range value={result.win_rate} interval={interval} scale={[0, 1]} neutral={0.5} />
      <p>
        95% interval: {percent(interval[0])} to {percent(interval[1])}. Won {result.wins}, drew{" "}
        {result.draws}, lost {result.losses}.
      </p>
      {fault && (
        <div class="banner" role="alert">
          <b>
            A fault in {counted(result.faults, "game")}. The first: {faultTitle("your bot", fault)}
          </b>
          <pre>{fault.message}</pre>
          <div class="row">
            <button onClick={() => onWatch(fault)}>Watch it</button>
            {lineButton(fault)}
          </div>
        </div>
      )}
      {result.report && <Leaks report={result.report} onWatch={onWatch} />}
    </section>
  );
}

function Leaks({ report, onWatch }: { report: Report; onWatch: Watch }) {
  return (
    <>
      <h3>Where the money goes</h3>
      <p>
        <b>{signed(report.coins_per_game, 1)} coins a game:</b> about{" "}
        {signed(report.play_per_game, 1)} from play and {signed(report.luck_per_game, 1)} from luck
        {report.forfeits_per_game !== 0 &&
          `, and ${signed(report.forfeits_per_game, 1)} from forfeits`}
        .
      </p>
      {report.leaks.length === 0 && <p>No leaks found against this opponent.</p>}
      <ol class="leaks">
        {report.leaks.map((leak) => (
          <li>
            <b>{leak.title}</b> <code>{leak.id}</code>
            <p>
              Costs <b>{leak.coins_per_game.toFixed(1)} coins a game</b> (
              {leak.exact ? "exact" : "an estimate"}, {counted(leak.rounds, "round")}).{" "}
              {leak.advice}
            </p>
            <p class="soft small">{leak.method}</p>
            <button title={leak.example.text} onClick={() => onWatch(leak.example)}>
              {leak.example.round === 0 ? "Watch the game" : `Watch round ${leak.example.round}`}
            </button>
          </li>
        ))}
      </ol>
      <Breakdown by="Hands beaten, of 17" rows={report.by_strength} />
      <Breakdown by="Largest bet faced" rows={report.by_bet} />
    </>
  );
}

function Breakdown({ by, rows }: { by: string; rows: ReportRow[] }) {
  return (
    <Table label={by} head={[by, "Rounds", "Won", "Died", "Coins a game"]}>
      {rows
        .filter((row) => row.rounds > 0)
        .map((row) => (
          <tr>
            <th scope="row">{row.label}</th>
            <td>{row.rounds.toLocaleString("en")}</td>
            <td>{percent(row.won / row.rounds)}</td>
            <td>{percent(row.died / row.rounds)}</td>
            <td>{signed(row.coins_per_game, 1)}</td>
          </tr>
        ))}
    </Table>
  );
}
