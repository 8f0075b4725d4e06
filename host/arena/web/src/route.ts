// The address says all that a page shows, so that links, Back and reload bring it back.
import { signal } from "@preact/signals";
import { type Fields, query } from "./api";

export interface Route {
  page: string;
  argument?: string;
  fields: URLSearchParams;
}

function current(): Route {
  const [path, fields] = location.hash.split("?");
  const [, page, argument] = path.split("/");
  return {
    page: page || "practice",
    argument: argument || undefined,
    fields: new URLSearchParams(fields),
  };
}

export const route = signal(current());
addEventListener("hashchange", () => (route.value = current()));

export const links = {
  practice: (game: string) => `#/practice/${game}`,
  ladder: (game: string) => `#/ladder/${game}`,
  account: () => "#/account",
  bot: (id: number, filters: Fields = {}) => `#/bot/${id}${query(filters)}`,
  /** `seat` is the side to take. */
  game: (id: string, seat: number) => `#/game/${id}.${seat}`,
};

export function goTo(link: string): void {
  location.hash = link;
}
