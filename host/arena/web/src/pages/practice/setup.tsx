import { query, useApi } from "../../api";
import { ladderFields } from "../../ladders";
import type { Game, Leaderboard } from "../../types";
import type { Trials } from "../../work/trials";
import { BuiltInOptions } from "../built-in-options";

interface Props {
  game: Game;
  trials: Trials;
}

/** One menu for each opponent, and one more while the table has room. */
function Opponents({ game, trials }: Props) {
  const ladder = useApi<Leaderboard>(`leaderboard${query(ladderFields(game))}`, 5000).data;
  const online = ladder?.players ?? [];
  const chosen = trials.against.value;
  const menus = chosen.length < game.most_opponents ? [...chosen, ""] : chosen;
  const offered = [
    "",
    ...game.built_ins.map(({ name }) => name),
    ...online.map(({ id }) => String(id)),
  ];
  return (
    <>
      {menus.map((value, place) => (
        <label>
          {place === 0 ? "Opponent" : `Opponent ${place + 1}`}
          <select
            value={value}
            onChange={(event) =>
              (trials.against.value = menus.with(place, event.currentTarget.value).filter(Boolean))
            }
          >
            {place > 0 && <option value="">nobody</option>}
            {!offered.includes(value) && (
              <option value={value}>{ladder ? "no longer on the ladder" : "…"}</option>
            )}
            <BuiltInOptions game={game} />
            {online.length > 0 && (
              <optgroup label="Online, from the ladder">
                {online.map(({ id, owner, name }) => (
                  <option key={id} value={id}>{`${owner}/${name}`}</option>
                ))}
              </optgroup>
            )}
          </select>
        </label>
      ))}
    </>
  );
}

export function Setup({ game, trials }: Props) {
  const { choices } = trials;
  return (
    <>
      <Opponents game={game} trials={trials} />
      {game.settings.map(
        ({ name, choices: options }) =>
          options && (
            <label>
              {name}
              <select
                value={choices.value[name] ?? game.ladder_settings[name]}
                onChange={(event) =>
                  (choices.value = { ...choices.value, [name]: event.currentTarget.value })
                }
              >
                {options.map((option) => (
                  <option value={option}>
                    {option === game.ladder_settings[name]
                      ? `${option} (${game.contest ? "contest" : "ladder"})`
                      : option}
                  </option>
                ))}
              </select>
            </label>
          ),
      )}
    </>
  );
}
