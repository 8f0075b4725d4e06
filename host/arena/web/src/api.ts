import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ExistingBot, LineError } from "./types";

interface Details {
  status?: number;
  /** Where in a refused file. */
  line?: number;
  errors?: LineError[];
  /** The bot that a submission would have replaced. */
  existing?: ExistingBot;
}

/** A refusal in the server's words, or the page's own. */
export class Problem extends Error {
  details: Details;

  constructor(message: string, details: Details = {}) {
    super(message);
    this.details = details;
  }
}

export function asProblem(thrown: unknown): Problem {
  return thrown instanceof Problem ? thrown : new Problem(String(thrown));
}

/** Counts the answers that suggest that the log-in has ended. */
export const timesUnauthorized = signal(0);

/** For a proxy's own refusals, which have no message of ours. */
function statusText(status: number): string {
  if (status === 413) return "The file is too large for the server in front of the arena.";
  return status >= 500
    ? `The arena did not answer (${status}). Try again soon.`
    : `Error ${status}`;
}

export async function fetchOk(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Problem("The arena did not answer. Check your connection, and try again.");
  });
  if (response.ok) return response;
  const { status } = response;
  if (status === 401) timesUnauthorized.value++;
  const { error, line, errors, existing } = await response.json().catch(() => ({}));
  throw new Problem(error ?? statusText(status), { status, line, errors, existing });
}

export async function request<T>(
  method: string,
  path: string,
  body?: Blob | object,
  cancel?: AbortSignal,
): Promise<T> {
  const payload = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetchOk(path, { method, body: payload, signal: cancel });
  if (response.status === 204) return undefined as T;
  return response.json().catch(() => {
    throw new Problem("The arena's answer was cut off. Try again.");
  });
}

export type Fields = Record<string, string | number | undefined>;

/** With its question mark, unless no field has a value. */
export function query(fields: Fields): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

/** Calls `refresh` every `everyMs` while the tab is in view, and as it comes back. Returns how to stop. */
export function keepFresh(refresh: () => void, everyMs: number): () => void {
  const whileSeen = () => document.hidden || refresh();
  const timer = setInterval(whileSeen, everyMs);
  document.addEventListener("visibilitychange", whileSeen);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", whileSeen);
  };
}

export interface Loaded<T> {
  /** During an outage, the last that came. */
  data?: T;
  problem?: Problem;
  reload: () => void;
}

/** Fetches `path`, and again every `everyMs` if that is given, and whenever `stamp` changes. */
export function useApi<T>(path: string, everyMs?: number, stamp?: string): Loaded<T> {
  const [state, setState] = useState<{ path: string; data?: T; problem?: Problem }>();
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    const cancel = new AbortController();
    let isLoading = false;
    async function load() {
      if (isLoading) return;
      isLoading = true;
      try {
        const data = await request<T>("GET", path, undefined, cancel.signal);
        if (!cancel.signal.aborted) setState({ path, data });
      } catch (thrown) {
        if (cancel.signal.aborted) return;
        const problem = asProblem(thrown);
        const isOutage = (problem.details.status ?? 500) >= 500;
        setState((last) => ({ ...(isOutage && last?.path === path ? last : {}), path, problem }));
      }
      isLoading = false;
    }
    load();
    const stop = everyMs ? keepFresh(load, everyMs) : undefined;
    return () => {
      cancel.abort();
      stop?.();
    };
  }, [path, everyMs, stamp, reloads]);
  return { ...(state?.path === path ? state : {}), reload: () => setReloads((n) => n + 1) };
}

/** Runs one request at a time for a form, and keeps its refusal. */
export function useAction() {
  // State would still be the old one for a second click that comes before the next render.
  const isRunning = useRef(false);
  const [problem, setProblem] = useState<Problem>();
  async function run(action: () => Promise<unknown>) {
    if (isRunning.current) return;
    isRunning.current = true;
    setProblem(undefined);
    await action().catch((thrown) => setProblem(asProblem(thrown)));
    isRunning.current = false;
  }
  return { problem, run };
}
