// Words a script's faults, and keeps track of its rejected promises.
(() => {
  "use strict";
  const { runtime } = /** @type {any} */ (globalThis);
  /** @type {(value: unknown) => string} */
  const inspect = runtime.inspect;
  const MOST_FRAMES = 5;
  const LONGEST_VALUE = 120;

  /**
   * The frames in a trace that are not the runtime's own, innermost first.
   * @param {unknown} trace
   */
  function framesOf(trace) {
    const frames = String(trace).matchAll(/^ {4}at (?:(.*?) \()?(<bot>|\/.*?):(\d+)(?::(\d+))?/gm);
    return Array.from(frames, ([, name, unit, line, column]) => ({
      name: name === "<eval>" || name === undefined ? "the top level" : name,
      unit,
      line: Number(line),
      column: Number(column ?? 0),
    }));
  }

  /**
   * @param {string} entry One compiled line's part of the line map.
   * @param {number} column
   * @returns {number[]} The author's line and, unless it is the first, the number of the file.
   */
  function authorPlace(entry, column) {
    const [first, ...later] = entry.split(" ");
    const stretch = later.findLast((next) => parseInt(next) <= column);
    return (stretch?.split(":")[1] ?? first).split("@").map(Number);
  }

  /**
   * @param {unknown} thrown
   * @param {unknown} trace
   * @param {string} mainFile
   * @param {string} lineMap
   */
  function explain(thrown, trace, mainFile, lineMap) {
    const isError = thrown instanceof Error;
    const cause = isError ? String(thrown) : `uncaught ${inspect(thrown)}`;
    /** @type {Record<string, { files: string[], lines: string }>} */
    const units = JSON.parse(lineMap);
    const own = framesOf(isError ? thrown.stack : trace).filter(({ unit }) => units[unit]);
    const frames = own.map(({ name, unit, line, column }) => {
      const { files, lines } = units[unit];
      const [authorLine, file = 0] = authorPlace(lines.split(",", line)[line - 1] ?? "", column);
      return { name, file: files[file] ?? mainFile, line: authorLine || line };
    });
    const calls = new Set(frames.map(({ name, file, line }) => `\n  at ${name} (${file}:${line})`));
    const place = frames[0] ? ` (${frames[0].file}:${frames[0].line})` : "";
    const path = calls.size > 1 ? [...calls].slice(0, MOST_FRAMES).join("") : "";
    return { message: (cause + place + path).toWellFormed(), line: frames[0]?.line ?? 0 };
  }

  /**
   * Of the errors from parsing as a script and as a module, the one that got further is the real one.
   * @param {Error} asScript
   * @param {Error} asModule
   */
  function syntaxError(asScript, asModule = asScript) {
    const [script, module] = [asScript, asModule].map((error) => ({
      message: String(error).toWellFormed(),
      ...(framesOf(error.stack)[0] ?? { line: 0, column: 0 }),
    }));
    const isFurther = (module.line - script.line || module.column - script.column) > 0;
    return isFurther || !(asModule instanceof SyntaxError) ? module : script;
  }

  /**
   * @param {string} what
   * @param {unknown} value
   * @param {string} rule
   */
  function refusal(what, value, rule) {
    if (value instanceof Promise) return "returned a Promise, but this hook must not be async";
    const shown = inspect(value);
    const short = shown.length > LONGEST_VALUE ? `${shown.slice(0, LONGEST_VALUE)}...` : shown;
    return `returned ${what}${short}, but ${rule}`.toWellFormed();
  }

  /** @typedef {Map<Promise<unknown>, unknown>} Rejections */
  Object.assign(runtime, {
    explain,
    syntaxError,
    refusal,
    newRejections: () => new Map(),
    /** @type {(all: Rejections, promise: Promise<unknown>, reason: unknown, handled: boolean) => unknown} */
    trackRejection: (all, promise, reason, handled) =>
      handled ? all.delete(promise) : all.set(promise, reason),
    throwFirstRejection(/** @type {Rejections} */ all) {
      for (const reason of all.values()) throw reason;
    },
  });
})();
