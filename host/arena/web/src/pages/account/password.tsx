import { useState } from "preact/hooks";
import { Problem, request, useAction } from "../../api";
import { Alert } from "../../parts";
import type { Me } from "../../types";

export function ChangePassword({ me, onChange }: { me: Me; onChange: () => void }) {
  const { problem, run } = useAction();
  const [isChanged, setChanged] = useState(false);
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const form = event.currentTarget;
    const { password, new_password, again } = Object.fromEntries(new FormData(form));
    run(async () => {
      setChanged(false);
      if (again !== new_password) throw new Problem("The two new passwords differ.");
      await request("POST", "password", { password, new_password });
      form.reset();
      setChanged(true);
      onChange();
    });
  }
  return (
    <form onSubmit={submit}>
      <h2>Change your password</h2>
      <p class="soft">That also ends your other log-ins, and revokes every token.</p>
      {/* It tells a password manager whose password this is. */}
      <input hidden readOnly autocomplete="username" value={me.name ?? ""} />
      <div class="row">
        <label>
          Current password
          <input name="password" type="password" required autocomplete="current-password" />
        </label>
        <label>
          New password
          <input
            name="new_password"
            type="password"
            required
            minLength={8}
            autocomplete="new-password"
          />
        </label>
        <label>
          New password again
          <input name="again" type="password" required autocomplete="new-password" />
        </label>
        <button>Change password</button>
      </div>
      <Alert problem={problem} />
      <p role="status">{isChanged && "Your password is changed."}</p>
    </form>
  );
}
