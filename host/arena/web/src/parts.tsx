import type { ComponentChildren } from "preact";
import type { Loaded, Problem } from "./api";
import type { Interval } from "./types";

export function Alert(props: { problem?: Problem; children?: ComponentChildren }) {
  if (!props.problem) return null;
  return (
    <div class="banner" role="alert">
      <pre>{props.problem.message}</pre>
      {props.children}
    </div>
  );
}

export function Pending({ loaded }: { loaded: Loaded<unknown> }) {
  return loaded.problem ? <Alert problem={loaded.problem} /> : <p class="soft">Loading…</p>;
}

/** A table that scrolls sideways on a narrow screen, from the keyboard too. */
export function Table(props: { label: string; head: string[]; children: ComponentChildren }) {
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label={props.label}>
      <table>
        <thead>
          <tr>
            {props.head.map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}

/** A value and its interval on a scale, with a mark at the scale's neutral point. */
export function Range(props: {
  value: number;
  interval: Interval;
  scale: Interval;
  neutral: number;
}) {
  const [low, high] = props.scale;
  const at = (value: number) => `${(100 * (value - low)) / (high - low)}%`;
  return (
    <svg class="range" aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="neutral" x1={at(props.neutral)} x2={at(props.neutral)} y1="0" y2="100%" />
      <line
        class="interval"
        x1={at(props.interval[0])}
        x2={at(props.interval[1])}
        y1="50%"
        y2="50%"
      />
      <circle cx={at(props.value)} cy="50%" r="5" />
    </svg>
  );
}
