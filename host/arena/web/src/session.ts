// Who is logged in. Another tab, the operator or time can change that, so it is asked again and again.
import { batch, signal } from "@preact/signals";
import { asProblem, keepFresh, type Problem, request, timesUnauthorized } from "./api";
import type { Me } from "./types";

const REFRESH_MS = 5000;
const otherTabs = new BroadcastChannel("session");

/** Undefined until the arena has answered. */
export const visitor = signal<Me | undefined>(undefined);
export const sessionProblem = signal<Problem | undefined>(undefined);
/** The account whose log-in ended without this tab asking for it. */
export const endedLogIn = signal<string | undefined>(undefined);

let asked = 0;
let heard = 0;

export async function refreshSession(): Promise<void> {
  const number = ++asked;
  try {
    const now = await request<Me>("GET", "session");
    if (number < heard) return;
    heard = number;
    batch(() => {
      endedLogIn.value = now.name === null ? (visitor.value?.name ?? endedLogIn.value) : undefined;
      visitor.value = now;
      sessionProblem.value = undefined;
    });
  } catch (thrown) {
    sessionProblem.value = asProblem(thrown);
  }
}

/** Counts this tab's changes, so that the list of contests is read again. */
export const timesChanged = signal(0);

/** To be called after changing the log-in, the account's bots or a contest. */
export function announceChange(): Promise<void> {
  timesChanged.value++;
  otherTabs.postMessage("changed");
  return refreshSession();
}

export async function logOut(): Promise<void> {
  await request("DELETE", "session");
  heard = ++asked;
  visitor.value = { id: null, name: null, organiser: false, bots: [] };
  otherTabs.postMessage("changed");
}

export function watchSession(): void {
  otherTabs.onmessage = refreshSession;
  addEventListener("hashchange", refreshSession);
  keepFresh(refreshSession, REFRESH_MS);
  // It also calls at once, which is the first question.
  timesUnauthorized.subscribe(refreshSession);
}
