import { query, useApi } from "../../api";
import { pythonOutline } from "../../editor/python";
import { aboutParts, type Item, referenceOf } from "../../editor/reference";
import { Pending } from "../../parts";
import type { Language } from "../../work/languages";

const About = ({ item }: { item: Item }) => (
  <>{aboutParts(item).map((part, place) => (place % 2 ? <code>{part}</code> : part))}</>
);

/** Each item, or each of its members if it has any. */
function Definitions({ items }: { items: Item[] }) {
  const rows = items.flatMap((item) =>
    item.members.length > 0
      ? item.members.map((member) => ({ ...member, signature: `${item.name}.${member.signature}` }))
      : item,
  );
  if (rows.length === 0) return null;
  return (
    <dl class="definitions">
      {rows.map((item) => (
        <div>
          <dt>
            <code>{item.signature}</code>
          </dt>
          <dd>
            <About item={item} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Hooks({ game }: { game: string }) {
  const { hooks, globals } = referenceOf(game);
  return (
    <>
      <h3>Hooks</h3>
      <p>
        A hook is a function that you define and the arena calls. Your variables last for one game.
      </p>
      {hooks.map((hook) => (
        <>
          <h4>
            <code>
              {hook.name}({hook.parameters?.map(({ name }) => name).join(", ")})
            </code>{" "}
            <span class="soft small">{hook.isOptional ? "optional" : "required"}</span>
          </h4>
          <p>
            <About item={hook} />
          </p>
          <Definitions items={hook.parameters ?? []} />
        </>
      ))}
      <h3>Helpers</h3>
      <p>
        Fuel measures the work that your code does. A hook that runs out of it forfeits the game.
      </p>
      <Definitions items={globals} />
    </>
  );
}

export function PythonHooks({ game }: { game: string }) {
  return (
    <>
      <h3>Hooks and helpers</h3>
      <p>
        A hook is a function that you define and the arena calls. Your variables last for one game.
        Fuel measures the work that your code does, and a hook that runs out of it forfeits the
        game.
      </p>
      <p>
        You can import Python's standard library, <code>log</code>, <code>fuel_left</code> and{" "}
        <code>param</code> from <code>sutda_host</code>, and this module,{" "}
        <code>sutda_host.{game}</code>:
      </p>
      <pre class="module">{pythonOutline(game)}</pre>
    </>
  );
}

/** A compiled language's hooks, as its SDK declares them. */
export function SdkFiles({ game, language }: { game: string; language: Language }) {
  const loaded = useApi<{ files: { path: string; text: string }[] }>(
    `sdk${query({ game, language })}`,
  );
  return (
    <>
      <h3>Hooks and helpers</h3>
      <p>
        A hook is a function that you define and the arena calls. Fuel measures the work that your
        code does, and a hook that runs out of it forfeits the game. You can use the standard
        library and these files. The last describes each field.
      </p>
      {loaded.data?.files.map(({ path, text }) => (
        <details key={path} class="fold">
          <summary>
            <code>{path}</code>
          </summary>
          <pre class="module">{text}</pre>
        </details>
      )) ?? <Pending loaded={loaded} />}
    </>
  );
}
