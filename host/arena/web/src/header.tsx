import { contestKey, keyOf } from "./ladders";
import type { PageProps } from "./pages/shared";
import { links } from "./route";

type Props = PageProps & { page: string; onChoose: (key: string) => void };

/** The menu chooses a ladder, and the first links stay on it. */
export function Header({ arena, contests, game, me, page, onChoose }: Props) {
  const key = keyOf(game);
  const link = (to: keyof typeof links, href: string, text: string) => (
    <a href={href} aria-current={page === to ? "page" : undefined}>
      {text}
    </a>
  );
  return (
    <header>
      <img src="icon.svg" alt="" width="28" height="28" />
      <select
        aria-label="Game"
        value={key}
        onChange={(event) => onChoose(event.currentTarget.value)}
      >
        {arena.games.map(({ name, title }) => (
          <option value={name}>{title}</option>
        ))}
        {contests.length > 0 && (
          <optgroup label="Contests">
            {contests.map(({ name, title }) => (
              <option key={name} value={contestKey(name)}>
                {title}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <nav>
        {link("practice", links.practice(key), "Practice")}
        {link("ladder", links.ladder(key), "Ladder")}
        {game.name === "sutda" && link("hand", links.hand(key), "By hand")}
        {link("contests", links.contests(), "Contests")}
        {me.organiser && link("organise", links.organise(), "Organise")}
        {link("account", links.account(), me.name ?? "Log in")}
      </nav>
    </header>
  );
}
