import type { ComponentChild } from "preact";
import type { GameRecord } from "../types";

/** One moment of a game that the slider can stop at. */
export interface Frame {
  /** Counts from 1; 0 is before the first round. */
  round: number;
  /** How many moves of the round have been made. */
  turn: number;
  /** Whether the round's result is known by now. */
  isSettled: boolean;
  /** The last of the round's steps that has happened. See `step` in a record's log. */
  step: number;
  /** Whether this is the end of a game that a forfeit decided, with the scores that it led to. */
  isForfeit?: boolean;
}

/** What the viewer must know of one game. */
export interface GameView {
  /** What the chart shows. */
  scoreName: string;
  frames: (record: GameRecord) => Frame[];
  /** By seat: the score before the first round, and after each. */
  scores: (record: GameRecord) => number[][];
  Scene: (props: { record: GameRecord; frame: Frame; me: number }) => ComponentChild;
}

/** For a game in which everyone moves at once. */
export const oneFrameARound = (record: GameRecord): Frame[] =>
  record.rounds.map((_, index) => ({
    round: index + 1,
    turn: index + 1,
    isSettled: true,
    step: 0,
  }));
