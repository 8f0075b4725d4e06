import type { Fault, Settings } from "./types";

export function signed(value: number, digits = 0): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** Only none is 0%, and only all is 100%. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 1e-9) return "<1%";
  return rounded === 100 && share < 1 - 1e-9 ? ">99%" : `${rounded}%`;
}

export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

/** In the visitor's own time zone, which is named if `zone` says how. */
export const when = (time: string | number, zone?: "long"): string =>
  new Date(time).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: zone,
  });

/** To the second if it is today. */
export function timeOrDate(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString("en-GB")
    : when(time);
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const settingsText = (settings: Settings): string =>
  Object.entries(settings)
    .map(([name, value]) => `${name}: ${value}`)
    .join(", ") || "no settings";

export const inRound = (round: number): string =>
  round === 0 ? "before round 1" : `in round ${round}`;

export function faultTitle(name: string, { forfeit, round, hook }: Fault): string {
  if (!forfeit) return `${name} faults after the result is decided, ${hook}`;
  return `${name} forfeits ${inRound(round)}, ${hook}`;
}
