// CommonJS, and reading a project's data files.
(() => {
  "use strict";
  const { runtime } = /** @type {any} */ (globalThis);
  const main = { exports: {} };
  const initialExports = main.exports;
  /** @type {Map<string, { exports: unknown }>} */
  const loaded = new Map([["<main>", main]]);

  /**
   * The host has replaced each specifier that it could resolve with the file's name.
   * @param {string} name
   */
  function require(name) {
    const known = loaded.get(name);
    if (known) return known.exports;
    if (!String(name).startsWith("/")) {
      const rule = "only the bot's own files can be, each by a plain string";
      throw new ReferenceError(`cannot require "${name}": ${rule}`);
    }
    const file = runtime.load(name);
    if (typeof file !== "function") return file;
    const module = { exports: {} };
    loaded.set(name, module);
    try {
      file.call(module.exports, module.exports, module);
    } catch (error) {
      loaded.delete(name);
      throw error;
    }
    return module.exports;
  }

  /** @param {string} path */
  function normalised(path) {
    const parts = [];
    for (const part of path.split(/[/\\]/)) {
      if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
      else if (part !== "" && part !== ".") parts.push(part);
    }
    return parts.join("/");
  }

  /**
   * @template T
   * @param {string} name
   * @param {(path: string) => T | undefined} read
   */
  function ownFile(name, read) {
    const beside = `${runtime.archived("main", "text")}/../${name}`;
    const found = read(normalised(beside)) ?? read(normalised(String(name)));
    if (found !== undefined) return found;
    throw new Error(
      `cannot read "${name}": the bot has no such file. To give it all of a folder, enter the folder or a zip`,
    );
  }

  /** @type {(path: string) => string | undefined} */
  const text = (path) =>
    runtime.archived(`text/${path}`, "text") ?? runtime.archived(`data/${path}`, "text");

  /** @type {{ readFile: typeof readFile, readFileBytes: typeof readFileBytes }} */
  const readers = {
    readFile: (name) => ownFile(name, text).replace(/^\ufeff/, ""),
    readFileBytes: (name) => ownFile(name, (path) => runtime.archived(`data/${path}`)),
  };
  Object.assign(globalThis, { module: main, exports: initialExports, require }, readers);
  runtime.commonJsExports = () => {
    if (main.exports !== initialExports) return main.exports;
    for (const _name in initialExports) return initialExports;
  };
})();
