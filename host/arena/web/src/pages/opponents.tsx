import type { Game, Player } from "../types";

interface Props {
  game: Game;
  online: Player[];
  /** Built-ins' names and ladder bots' ids. */
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** One menu for each opponent, and one more while the table has room. */
export function Opponents({ game, online, chosen, onChange }: Props) {
  const menus = chosen.length < game.most_opponents ? [...chosen, ""] : chosen;
  return (
    <>
      {menus.map((value, place) => (
        <label>
          {place === 0 ? "Opponent" : `Opponent ${place + 1}`}
          <select
            value={value}
            onChange={(event) =>
              onChange(menus.with(place, event.currentTarget.value).filter(Boolean))
            }
          >
            {place > 0 && <option value="">nobody</option>}
            <optgroup label="Built in">
              {game.built_ins.map(({ name, about }) => (
                <option value={name} title={about}>
                  {name}
                </option>
              ))}
            </optgroup>
            {online.length > 0 && (
              <optgroup label="Online, from the ladder">
                {online.map(({ id, owner, name }) => (
                  <option value={id}>{`${owner}/${name}`}</option>
                ))}
              </optgroup>
            )}
          </select>
        </label>
      ))}
    </>
  );
}
