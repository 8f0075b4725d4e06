// Our own drawings, after the ten months of a hwatu deck.

/** The plant's colour and shape for each month. */
const MONTHS: [string, "needles" | "blossoms" | "fronds" | "hill"][] = [
  ["#2e6b3f", "needles"],
  ["#c62848", "blossoms"],
  ["#ee8fa8", "blossoms"],
  ["#4b3f72", "fronds"],
  ["#5b5fc7", "needles"],
  ["#b0256b", "blossoms"],
  ["#b5452a", "fronds"],
  ["#2b2724", "hill"],
  ["#e0a100", "blossoms"],
  ["#dd5a12", "needles"],
];
const BRIGHTS = [1, 3, 8];
const CLUSTERS = [
  [19, 70],
  [41, 60],
  [26, 45],
];

export const face = (card: number): number => ((card - 1) % 10) + 1;

export function handName([one, other]: number[]): string {
  const [low, high] = [Math.min(one, other), Math.max(one, other)];
  if (BRIGHTS.includes(low) && BRIGHTS.includes(high)) return `${low}-${high} gwang-ttaeng`;
  return high - low === 10 ? `${low} ttaeng` : `${(low + high) % 10} kkeut`;
}

/** Why a hand has its name, for someone who is learning them. */
export function handExplained(cards: number[]): string {
  const name = handName(cards);
  const [one, other] = cards.map(face);
  if (name.endsWith("gwang-ttaeng"))
    return `${name}, two cards with a sun: one of the three best hands`;
  if (name.endsWith("ttaeng")) return `${name}, a pair, which beats any kkeut`;
  return `${name}, the last digit of ${one} + ${other} = ${one + other}. The best kkeut is 9`;
}

function Plant({ month }: { month: number }) {
  const [colour, shape] = MONTHS[month - 1];
  if (shape === "hill") return <path d="M4 66Q30 42 56 66V88H4Z" fill={colour} />;
  const parts = {
    needles: [-70, -35, 0, 35, 70].map((angle) => (
      <path d="M0 5L-2.5-5 0-12 2.5-5Z" transform={`rotate(${angle} 0 5)`} />
    )),
    blossoms: [0, 72, 144, 216, 288].map((angle) => (
      <circle cy="-5.5" r="4" transform={`rotate(${angle})`} />
    )),
    fronds: [-8, -2, 4].flatMap((y) =>
      [-1, 1].map((side) => <ellipse cx={4 * side} cy={y} rx="4" ry="2.2" />),
    ),
  }[shape];
  return (
    <g fill={colour}>
      <path
        d="M32 88Q30 74 19 70M32 88Q36 72 41 60M33 80Q32 58 26 45"
        fill="none"
        stroke="#5a4632"
        stroke-width="1.6"
      />
      {CLUSTERS.map(([x, y]) => (
        <g transform={`translate(${x} ${y})`}>
          {parts}
          {shape === "blossoms" && <circle r="2.4" fill="#fff3c4" />}
        </g>
      ))}
    </g>
  );
}

/** With no `card`, its back. `isUnseen` marks one that is face up only for whoever watches. */
export function Card({ card, isUnseen }: { card?: number; isUnseen?: boolean }) {
  return (
    <svg
      class={isUnseen ? "card faded" : "card"}
      viewBox="0 0 60 92"
      role="img"
      aria-label={
        card ? `card ${card}${isUnseen ? ", never shown in the game" : ""}` : "a hidden card"
      }
    >
      <rect width="60" height="92" rx="6" fill="#b3261e" />
      {card ? (
        <>
          <rect x="4" y="4" width="52" height="84" rx="3" fill="#fffaf0" />
          {BRIGHTS.includes(card) && <circle cx="42" cy="21" r="10" fill="#e8573f" />}
          <Plant month={face(card)} />
          <text x="8" y="23" font-size="19" font-weight="700" fill="#26221f">
            {face(card)}
          </text>
          {card > 10 && (
            <text x="53" y="14" font-size="9" text-anchor="end" fill="#6b625a">
              #{card}
            </text>
          )}
        </>
      ) : (
        <path
          d="M30 24L46 46 30 68 14 46ZM30 35L38 46 30 57 22 46Z"
          fill="none"
          stroke="#f0a89f"
          stroke-width="1.5"
        />
      )}
    </svg>
  );
}
