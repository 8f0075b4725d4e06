import { useMemo } from "preact/hooks";

interface Props {
  title: string;
  /** By seat, from before the first round. */
  lines: number[][];
  round: number;
  onPick: (round: number) => void;
}

export function Chart({ title, lines, round, onPick }: Props) {
  const rounds = Math.max(1, lines[0].length - 1);
  const top = useMemo(
    () => lines.flat().reduce((most, value) => Math.max(most, value), 1),
    [lines],
  );
  const points = useMemo(
    () => lines.map((line) => line.map((value, at) => `${at},${top - value}`).join(" ")),
    [lines, top],
  );
  function pick(event: MouseEvent & { currentTarget: Element }) {
    const box = event.currentTarget.getBoundingClientRect();
    onPick(Math.round(((event.clientX - box.left) / box.width) * rounds));
  }
  return (
    <figure class="chart">
      <figcaption>
        <span>
          {title} by round, 0 to {top}
        </span>
        <span>round {lines[0].length - 1}</span>
      </figcaption>
      <svg
        viewBox={`0 0 ${rounds} ${top}`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onClick={pick}
      >
        {points.map((line, seat) => (
          <polyline class={`seat-${seat % 6}`} points={line} />
        ))}
        <line x1={round} x2={round} y1="0" y2={top} />
      </svg>
    </figure>
  );
}
