// The part of the runtime that is easier in JavaScript. It runs once, before the snapshot, and its
// value is an object of functions for the C side, which scripts cannot reach.
(() => {
  "use strict";
  const DEEPEST = 3;
  const MOST_ITEMS = 100;
  const MOST_FRAMES = 5;
  const LONGEST_VALUE = 120;
  const UNSEEN_CARDS = 17;

  /**
   * A value as a console would show it. It runs no getter.
   * @param {any} value
   * @param {unknown[]} parents
   * @returns {string}
   */
  function inspect(value, parents = []) {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return `[Function ${value.name || "(anonymous)"}]`;
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
    if (value instanceof Promise) return "[Promise]";
    if (parents.includes(value)) return "[Circular]";
    if (parents.length > DEEPEST) return Array.isArray(value) ? "[Array]" : "[Object]";

    const inner = (/** @type {unknown} */ item) => inspect(item, [...parents, value]);
    if (value instanceof Map) {
      return `Map {${listed(value, ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
    }
    if (value instanceof Set) return `Set {${listed(value, inner)}}`;
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && Symbol.iterator in value)) {
      return `[${listed(/** @type {Iterable<unknown>} */ (value), inner)}]`;
    }
    const field = (/** @type {string} */ key) => {
      const property = Object.getOwnPropertyDescriptor(value, key);
      return `${key}: ${property?.get ? "[Getter]" : inner(property?.value)}`;
    };
    return `{${listed(Object.keys(value), field)}}`;
  }

  /**
   * @template T
   * @param {Iterable<T>} items
   * @param {(item: T) => string} show
   */
  function listed(items, show) {
    const shown = [];
    for (const item of items) {
      if (shown.length === MOST_ITEMS) return `${shown.join(", ")}, ...`;
      shown.push(show(item));
    }
    return shown.join(", ");
  }

  /** @param {unknown} value */
  const plain = (value) => (typeof value === "string" ? value : inspect(value));

  /** @param {unknown[]} values */
  function format(...values) {
    if (values.length > 1 && typeof values[0] === "string" && values[0].includes("%")) {
      const rest = values.slice(1);
      const filled = values[0].replace(/%[sdifoO%]/g, (mark) => {
        if (mark === "%%") return "%";
        if (rest.length === 0) return mark;
        const value = rest.shift();
        if (mark === "%i") return String(Math.trunc(Number(value)));
        return mark === "%d" || mark === "%f" ? String(Number(value)) : plain(value);
      });
      values = [filled, ...rest];
    }
    return values.map(plain).join(" ").toWellFormed();
  }

  /**
   * The script's own frames in a trace, innermost first.
   * @param {unknown} trace
   */
  function framesOf(trace) {
    const frames = String(trace).matchAll(/^ {4}at (?:(.*) \()?<bot>:(\d+)(?::(\d+))?/gm);
    return Array.from(frames, ([, name, line, column]) => ({
      name: name === "<eval>" || name === undefined ? "the top level" : name,
      line: Number(line),
      column: Number(column ?? 0),
    }));
  }

  /**
   * @param {string} entry One compiled line's part of the line map.
   * @param {number} column
   */
  function authorLine(entry, column) {
    const [first, ...later] = entry.split(" ");
    const stretch = later.findLast((next) => parseInt(next) <= column);
    return Number(stretch?.split(":")[1] ?? first);
  }

  /**
   * @param {unknown} thrown
   * @param {unknown} trace
   * @param {string} file
   * @param {string} lineMap
   */
  function explain(thrown, trace, file, lineMap) {
    const isError = thrown instanceof Error;
    const cause = isError ? String(thrown) : `uncaught ${inspect(thrown)}`;
    const lines = lineMap.split(",");
    const frames = framesOf(isError ? thrown.stack : trace).map(({ name, line, column }) => ({
      name,
      line: authorLine(lines[line - 1] ?? "", column) || line,
    }));
    const line = frames[0]?.line ?? 0;
    const calls = new Set(frames.map((frame) => `\n  at ${frame.name} (${file}:${frame.line})`));
    const place = line ? ` (${file}:${line})` : "";
    const path = calls.size > 1 ? [...calls].slice(0, MOST_FRAMES).join("") : "";
    return { message: (cause + place + path).toWellFormed(), line };
  }

  /**
   * Of the errors from parsing as a script and as a module, the one that got further is the real one.
   * @param {Error} asScript
   * @param {Error} asModule
   */
  function syntaxError(asScript, asModule) {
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

  /**
   * guest-sdk/js/types/sutda.d.ts documents these.
   * @param {(cards: Cards) => number} rank
   * @param {(cards: Cards) => string} name
   * @param {(cards: Cards, opCard: number) => number} wins
   * @param {() => boolean} isTableStakes
   * @returns {typeof sutda}
   */
  function sutdaHelpers(rank, name, wins, isTableStakes) {
    const standing = (/** @type {TurnStart} */ data) => data.op_turn_result?.money ?? 0;
    const canBetLastCoin = (/** @type {TurnStart} */ data) =>
      standing(data) === 0 && (data.op_money <= 1 || isTableStakes());
    /** @type {typeof sutda} */
    const helpers = {
      rank,
      name,
      wins,
      odds: (cards, opCard) => wins(cards, opCard) / UNSEEN_CARDS,
      canCall: (data) => data.op_turn_result !== null && standing(data) <= data.my_money,
      canRaise: (data) => standing(data) + 1 < data.my_money,
      die: () => ({ action: "die", money: 1 }),
      call(data) {
        if (helpers.canCall(data)) return { action: "call", money: standing(data) };
        const canOpen = helpers.canRaise(data) || canBetLastCoin(data);
        return canOpen ? { action: "raise", money: 1 } : helpers.die();
      },
      raise(data, money) {
        if (!helpers.canRaise(data)) return helpers.call(data);
        const wanted = Math.max(Math.trunc(money), standing(data) + 1);
        return { action: "raise", money: Math.min(wanted, data.my_money - 1) };
      },
    };
    return helpers;
  }

  const log = print;
  const commonJs = { exports: {} };
  const initialExports = commonJs.exports;
  Object.assign(globalThis, {
    module: commonJs,
    exports: initialExports,
    require(/** @type {string} */ name) {
      throw new ReferenceError(`cannot require "${name}": a bot is one file, so bundle it first`);
    },
    console: {
      ...Object.fromEntries(
        ["log", "info", "warn", "error", "debug", "trace", "dir", "table", "group"].map((name) => [
          name,
          log,
        ]),
      ),
      ...Object.fromEntries(
        ["groupEnd", "time", "timeEnd", "count", "clear"].map((name) => [name, () => {}]),
      ),
      assert(/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) {
        if (!holds) log("Assertion failed:", ...values);
      },
    },
  });

  // QuickJS makes its built-in functions on first use. Here that is paid once, not in every game.
  for (const builtIn of [Math, JSON, Object, Date, Array.prototype, String.prototype]) {
    Object.getOwnPropertyDescriptors(builtIn);
  }

  /** @typedef {Map<Promise<unknown>, unknown>} Rejections */
  return {
    format,
    explain,
    syntaxError,
    refusal,
    sutdaHelpers,
    commonJsExports() {
      if (commonJs.exports !== initialExports) return commonJs.exports;
      for (const _name in initialExports) return initialExports;
    },
    newRejections: () => new Map(),
    /** @type {(all: Rejections, promise: Promise<unknown>, reason: unknown, handled: boolean) => unknown} */
    trackRejection: (all, promise, reason, handled) =>
      handled ? all.delete(promise) : all.set(promise, reason),
    throwFirstRejection(/** @type {Rejections} */ all) {
      for (const reason of all.values()) throw reason;
    },
  };
})();
