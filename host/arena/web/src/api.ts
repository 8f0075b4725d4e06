import { useEffect, useState } from "preact/hooks";

/** A refusal in the server's words, with the line of a script where it gave one. */
export class Problem extends Error {
  line?: number;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

export function asProblem(thrown: unknown): Problem {
  return thrown instanceof Problem ? thrown : new Problem(String(thrown));
}

export async function request<T>(method: string, path: string, body?: Blob | object): Promise<T> {
  const payload = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`api/${path}`, { method, body: payload }).catch(() => {
    throw new Problem("The arena did not answer. Is it still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Problem(answer.error ?? `Error ${response.status}`, answer.line);
  return answer;
}

export function query(fields: Record<string, string | number | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export interface Loaded<T> {
  data?: T;
  problem?: Problem;
  reload: () => void;
}

/** Fetches `path`, and again every `everyMs` while the tab is in view. */
export function useApi<T>(path: string, everyMs?: number): Loaded<T> {
  const [state, setState] = useState<{ path: string; data?: T; problem?: Problem }>();
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const load = () =>
      request<T>("GET", path).then(
        (data) => isCurrent && setState({ path, data }),
        (thrown) => isCurrent && setState({ path, problem: asProblem(thrown) }),
      );
    load();
    const timer = everyMs && setInterval(() => document.hidden || load(), everyMs);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [path, everyMs, reloads]);
  return { ...(state?.path === path ? state : {}), reload: () => setReloads((n) => n + 1) };
}

/** Runs one request at a time for a form, and keeps its refusal. */
export function useAction() {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  async function run(action: () => Promise<unknown>) {
    if (isBusy) return;
    setBusy(true);
    setProblem(undefined);
    await action().catch((thrown) => setProblem(asProblem(thrown)));
    setBusy(false);
  }
  return { isBusy, problem, run };
}
