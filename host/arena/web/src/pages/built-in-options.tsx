// A game's built-in bots, for a menu of opponents.
import type { Game } from "../types";

export function BuiltInOptions({ game }: { game: Game }) {
  return (
    <optgroup label="Built in">
      {game.built_ins.map(({ name, about }) => (
        <option value={name} title={about}>
          {name}
        </option>
      ))}
    </optgroup>
  );
}
