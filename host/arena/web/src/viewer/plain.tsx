import { type GameView, oneFrameARound } from "./view";

/** For a game that has no view of its own: each round as the record has it. */
export const plain: GameView = {
  scoreName: "Final score",
  frames: oneFrameARound,
  scores: ({ players, rounds }) =>
    players.map(({ score }) => Array.from({ length: rounds.length + 1 }, () => score)),
  Scene: ({ record, frame }) => (
    <pre>{frame.round === 0 ? "" : JSON.stringify(record.rounds[frame.round - 1], null, 2)}</pre>
  ),
};
