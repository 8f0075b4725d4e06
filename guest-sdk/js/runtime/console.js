// `console`, and how values are shown.
(() => {
  "use strict";
  const { runtime } = /** @type {any} */ (globalThis);
  const DEEPEST = 3;
  const MOST_ITEMS = 100;
  let indent = "";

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
      const filled = values[0].replace(/%[sdifoOjc%]/g, (mark) => {
        if (mark === "%%") return "%";
        if (rest.length === 0) return mark;
        const value = rest.shift();
        if (mark === "%c") return "";
        if (mark === "%j") return JSON.stringify(value);
        if (mark === "%i") return String(Math.trunc(Number(value)));
        return mark === "%d" || mark === "%f" ? String(Number(value)) : plain(value);
      });
      values = [filled, ...rest];
    }
    const text = values.map(plain).join(" ").toWellFormed();
    return indent ? text.replace(/^/gm, indent) : text;
  }

  const log = print;
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const timers = new Map();

  /** @param {unknown[]} label */
  function group(...label) {
    if (label.length > 0) log(...label);
    runtime.setIndented((indent += "  "));
  }

  /** @param {unknown[]} values */
  function timeLog(label = "default", ...values) {
    const began = timers.get(label);
    if (began === undefined) return log(`No timer is called ${label}`);
    log("%s: %sms", label, (performance.now() - began).toFixed(3), ...values);
  }

  /**
   * @param {any} rows
   * @param {string[]} [columns]
   */
  function table(rows, columns) {
    if (Object(rows) !== rows) return log(rows);
    const entries = (rows instanceof Map ? [...rows] : Object.entries(rows)).slice(0, MOST_ITEMS);
    const records = entries.map(([, row]) => (Object(row) === row ? row : { Values: row }));
    const names = columns ?? [...new Set(records.flatMap(Object.keys))];
    const cells = records.map((record, at) => [
      String(entries[at][0]),
      ...names.map((name) => (name in record ? inspect(record[name]) : "")),
    ]);
    cells.unshift(["(index)", ...names]);
    const widths = cells[0].map((_, at) => Math.max(...cells.map((row) => row[at].length)));
    const lines = cells.map((row) => row.map((cell, at) => cell.padEnd(widths[at])).join(" | "));
    log(lines.map((line) => line.trimEnd()).join("\n"));
  }

  const named = (/** @type {string} */ names, /** @type {unknown} */ method) =>
    Object.fromEntries(names.split(" ").map((name) => [name, method]));
  Object.assign(globalThis, {
    console: {
      ...named("log info warn error debug trace dirxml", log),
      ...named("group groupCollapsed", group),
      ...named("clear profile profileEnd timeStamp", () => {}),
      dir: (/** @type {unknown} */ value) => log(value),
      groupEnd: () => runtime.setIndented((indent = indent.slice(2))),
      table,
      time: (label = "default") => void timers.set(label, performance.now()),
      timeLog,
      timeEnd(label = "default") {
        timeLog(label);
        timers.delete(label);
      },
      count(label = "default") {
        counts.set(label, (counts.get(label) ?? 0) + 1);
        log(`${label}: ${counts.get(label)}`);
      },
      countReset: (label = "default") => void counts.delete(label),
      assert(/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) {
        if (!holds) log("Assertion failed:", ...values);
      },
    },
  });
  Object.assign(runtime, { format, inspect });

  // QuickJS makes its built-in functions on first use. Here that is paid once, not in every game.
  for (const builtIn of [Math, JSON, Object, Date, Array.prototype, String.prototype]) {
    Object.getOwnPropertyDescriptors(builtIn);
  }
})();
