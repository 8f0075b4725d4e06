// The global `param`, which guest-sdk/js/types/host.d.ts documents.
(() => {
  "use strict";
  const { runtime } = /** @type {any} */ (globalThis);
  const TRUTHS = new Map([
    ["true", true],
    ["1", true],
    ["false", false],
    ["0", false],
  ]);

  /** @type {Map<string, string> | undefined} */
  let given;
  /** @type {(name: string) => string | undefined} */
  const textOf =
    runtime.variable ?? ((name) => (given ??= new Map(runtime.environment())).get(name));

  /**
   * @param {string} name
   * @param {unknown} usual
   */
  function param(name, usual) {
    const text = textOf(name);
    if (text === undefined) return usual;
    if (typeof usual === "number") {
      const number = /^[\d.eE+-]+$/.test(text) ? Number(text) : NaN;
      return Number.isFinite(number) ? number : refuse(name, text, "a number");
    }
    if (typeof usual !== "boolean") return text;
    return TRUTHS.get(text.toLowerCase()) ?? refuse(name, text, "true or false");
  }

  /** @type {(name: string, text: string, expected: string) => never} */
  function refuse(name, text, expected) {
    throw new TypeError(`the parameter ${name} is "${text}", which is not ${expected}`);
  }

  runtime.param = param;
})();
