// The address says all that a page shows, so that links, Back and reload bring it back.
import { signal } from "@preact/signals";
import { type Fields, query } from "./api";

export interface Route {
  page: string;
  argument?: string;
  fields: URLSearchParams;
}

/** A contest's name is in lower case, however it was typed. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text).replace(/^@.*/, (key) => key.toLowerCase());
  } catch {
    return text;
  }
}

function current(): Route {
  const [path, fields] = location.hash.split("?");
  const [, page, argument] = path.split("/");
  return {
    page: page || "practice",
    argument: argument ? decoded(argument) : undefined,
    fields: new URLSearchParams(fields),
  };
}

export const route = signal(current());
addEventListener("hashchange", () => (route.value = current()));

export const links = {
  /** These three take a ladder's key. */
  practice: (key: string) => `#/practice/${key}`,
  ladder: (key: string) => `#/ladder/${key}`,
  hand: (key: string) => `#/hand/${key}`,
  /** With a join code, it is an invitation. */
  contests: (code?: string) => `#/contests${query({ code })}`,
  organise: (contest?: string) => (contest ? `#/organise/${contest}` : "#/organise"),
  account: () => "#/account",
  bot: (id: number, filters: Fields = {}) => `#/bot/${id}${query(filters)}`,
  /** `seat` is the side to take. */
  game: (id: string, seat: number, contest?: string) => `#/game/${id}.${seat}${query({ contest })}`,
};

export function goTo(link: string): void {
  location.hash = link;
}
