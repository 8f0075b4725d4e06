import { request, useAction } from "../../api";
import { Alert } from "../../parts";
import { announceChange } from "../../session";
import type { PageProps } from "../shared";

export function LogIn({ arena }: PageProps) {
  const { problem, run } = useAction();
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const route = (event.submitter as HTMLButtonElement | null)?.value ?? "session";
    const fields = Object.fromEntries(new FormData(event.currentTarget));
    run(() => request("POST", route, fields).then(announceChange));
  }
  return (
    <form class="narrow" onSubmit={submit}>
      <h1>Log in</h1>
      <p class="soft">Practice needs no account. The ladder does.</p>
      <label>
        Name
        <input name="name" required autocomplete="username" />
      </label>
      <label>
        Password
        <input
          name="password"
          type="password"
          required
          minLength={8}
          autocomplete="current-password"
        />
      </label>
      <div class="row">
        <button class="primary" value="session">
          Log in
        </button>
        {arena.registration_open ? (
          <button value="accounts?session_only=true">Register</button>
        ) : (
          <span class="soft">Registration is closed.</span>
        )}
      </div>
      <Alert problem={problem} />
      <p class="soft small">The arena's operator can reset a forgotten password.</p>
    </form>
  );
}
