/** What a bot's page shows. These are also the fields of its address, and of its games' route. */
export type Filters = {
  version?: number;
  result?: string;
  opponent?: number;
  page?: number;
};

export const RESULTS = ["won", "drawn", "lost", "faulted"];

/** A field that makes no sense is left out. */
export function filtersIn(fields: URLSearchParams): Filters {
  const number = (name: string) =>
    /^[1-9]\d{0,14}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined;
  return {
    version: number("version"),
    result: RESULTS.find((result) => result === fields.get("result")),
    opponent: number("opponent"),
    page: number("page"),
  };
}
