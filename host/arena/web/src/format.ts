import type { Fault, Settings } from "./types";

export function signed(value: number, digits = 0): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const settingsText = (settings: Settings): string =>
  Object.entries(settings)
    .map(([name, value]) => `${name}: ${value}`)
    .join(", ");

export function faultTitle(name: string, { forfeit, round, hook }: Fault): string {
  if (!forfeit) return `${name} faults after the result is decided, ${hook}`;
  return `${name} forfeits ${round === 0 ? "before round 1" : `in round ${round}`}, ${hook}`;
}
