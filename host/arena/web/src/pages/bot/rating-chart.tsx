import { signed } from "../../format";
import { eloScale } from "../../parts";
import { links } from "../../route";
import type { BotPage } from "../../types";

/** The share of the height that the scale takes, from the top. Labels lie above and below it. */
const [TOP, BOTTOM] = [16, 80];

export function RatingChart({ bot, shown }: { bot: BotPage; shown?: number }) {
  const versions = bot.versions.toReversed();
  const ends = versions.flatMap(({ standing }) => standing?.elo_ci ?? []);
  if (ends.length === 0) return null;
  const [low, high] = eloScale(ends);
  const x = (place: number) => `${(100 * (place + 0.5)) / versions.length}%`;
  const y = (elo: number) => `${BOTTOM - ((BOTTOM - TOP) * (elo - low)) / (high - low)}%`;
  return (
    <>
      <h2>Rating by version</h2>
      <svg class="ratings" role="group" aria-label="Rating by version">
        <line class="neutral" x1="0" x2="100%" y1={y(0)} y2={y(0)} />
        {versions.map(({ number, standing }, place) => (
          <a
            href={links.bot(bot.id, { version: number })}
            aria-label={`Version ${number}: ${standing ? `${signed(standing.elo)} Elo` : "unrated"}`}
            aria-current={number === shown ? "true" : undefined}
          >
            {standing && (
              <>
                <line
                  class="interval"
                  x1={x(place)}
                  x2={x(place)}
                  y1={y(standing.elo_ci[0])}
                  y2={y(standing.elo_ci[1])}
                />
                <circle cx={x(place)} cy={y(standing.elo)} r="5" />
                <text x={x(place)} y={y(standing.elo_ci[1])} dy="-9">
                  {signed(standing.elo)}
                </text>
              </>
            )}
            <text x={x(place)} y="97%">
              v{number}
            </text>
          </a>
        ))}
      </svg>
      <p class="soft small">
        Elo with its 95% interval, each as it stood when the version was replaced. The dashed line
        is the ladder's average at that time.
      </p>
    </>
  );
}
