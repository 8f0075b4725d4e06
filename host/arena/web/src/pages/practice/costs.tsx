import type { ComponentChild } from "preact";
import { percent } from "../../format";
import { Table } from "../../parts";
import type { LineCost } from "../../types";
import type { Source } from "../../work/source";

interface Props {
  lines: LineCost[];
  /** All that the bot's hooks spent in the game. */
  fuel: number;
  /** What played. */
  source: Source;
  lineButton: (place: { line: number; message: string }) => ComponentChild;
}

/** Where a script's fuel went in one game. */
export function CostliestLines({ lines, fuel, source, lineButton }: Props) {
  if (lines.length === 0) return null;
  const text = source.text?.split("\n");
  const rest = lines.reduce((left, cost) => left - cost.fuel, fuel);
  return (
    <section class="costs" aria-label="Fuel">
      <h3>Where the fuel goes</h3>
      <p class="soft small">
        Your bot spent {fuel.toLocaleString("en")} fuel in this game. A line's share includes the
        built-in functions that it calls, but not your own.
      </p>
      <Table label="The costliest lines" head={["Line", "Fuel", "Share"]}>
        {lines.map((cost) => {
          const share = percent(cost.fuel / fuel);
          const message = `This line spent ${share} of the game's fuel.`;
          return (
            <tr>
              <th scope="row">
                {lineButton({ line: cost.line, message })}{" "}
                <bdi class="soft small">
                  {cost.file}:{cost.line}, in {cost.function}
                </bdi>
                {text && <code>{text[cost.line - 1]?.trim()}</code>}
              </th>
              <td>{cost.fuel.toLocaleString("en")}</td>
              <td>{share}</td>
            </tr>
          );
        })}
        {rest > 0 && (
          <tr>
            <th scope="row">Other lines, and calling your hooks</th>
            <td>{rest.toLocaleString("en")}</td>
            <td>{percent(rest / fuel)}</td>
          </tr>
        )}
      </Table>
    </section>
  );
}
