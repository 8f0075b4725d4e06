// What browsers and Node both add to the language, and bots have a use for.
(() => {
  "use strict";
  const { runtime } = /** @type {any} */ (globalThis);
  const PLAIN_FIELD = { writable: true, enumerable: true, configurable: true };
  const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

  /**
   * @param {any} value
   * @param {Map<unknown, unknown>} copies
   * @returns {any}
   */
  function clone(value, copies) {
    if (typeof value === "function" || typeof value === "symbol") throw cannotClone(value);
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
    const special = isPlain ? undefined : cloneBuiltIn(value, copies);
    const copy = special ?? (Array.isArray(value) ? new Array(value.length) : {});
    copies.set(value, copy);
    if (special === undefined) {
      for (const key of Object.keys(value)) {
        const field = clone(value[key], copies);
        if (key !== "__proto__") copy[key] = field;
        else Object.defineProperty(copy, key, { ...PLAIN_FIELD, value: field });
      }
    } else if (value instanceof Map) {
      for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
    } else if (value instanceof Set) {
      for (const item of value) copy.add(clone(item, copies));
    }
    return copy;
  }

  /**
   * A Map or a Set comes back empty, and an object of the script's own class as undefined.
   * @param {any} value
   * @param {Map<unknown, unknown>} copies
   */
  function cloneBuiltIn(value, copies) {
    const isAny = (/** @type {Function[]} */ ...types) => types.some((it) => value instanceof it);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value);
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (ArrayBuffer.isView(value)) {
      const { buffer, byteOffset, byteLength, length } = /** @type {any} */ (value);
      const View = Reflect.get(globalThis, Reflect.get(value, Symbol.toStringTag));
      return new View(clone(buffer, copies), byteOffset, length ?? byteLength);
    }
    if (value instanceof Error) {
      const Type = ERRORS.find((type) => type.name === value.name) ?? Error;
      return Object.defineProperty(new Type(value.message), "stack", { value: value.stack });
    }
    if (isAny(Number, String, Boolean, BigInt)) return Object(value.valueOf());
    if (isAny(Promise, WeakMap, WeakSet, WeakRef)) throw cannotClone(value);
  }

  /** @param {unknown} value */
  function cannotClone(value) {
    const error = new Error(`${runtime.inspect(value)} could not be cloned`);
    return Object.assign(error, { name: "DataCloneError" });
  }

  class TextEncoder {
    get encoding() {
      return "utf-8";
    }

    /** @returns {Uint8Array} */
    encode(text = "") {
      return runtime.toUtf8(String(text).toWellFormed());
    }

    /**
     * @param {string} text
     * @param {Uint8Array} room
     */
    encodeInto(text, room) {
      const bytes = this.encode(text);
      let written = Math.min(bytes.length, room.length);
      while ((bytes[written] & 0xc0) === 0x80) written--;
      room.set(bytes.subarray(0, written));
      return { read: runtime.fromUtf8(bytes.subarray(0, written)).length, written };
    }
  }

  class TextDecoder {
    constructor(encoding = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
      if (!/^utf-?8$/i.test(encoding))
        throw new RangeError(`cannot decode ${encoding}, only UTF-8`);
      this.encoding = "utf-8";
      this.fatal = fatal;
      this.ignoreBOM = ignoreBOM;
    }

    /** @param {ArrayBuffer | ArrayBufferView} source */
    decode(source = new ArrayBuffer(0), { stream = false } = {}) {
      if (stream) throw new TypeError("cannot decode a stream; join its parts first");
      const bytes = ArrayBuffer.isView(source)
        ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
        : new Uint8Array(source);
      /** @type {string} */
      const text = bytes.length > 0 ? runtime.fromUtf8(bytes).toWellFormed() : "";
      if (this.fatal && String(runtime.toUtf8(text)) !== String(bytes)) {
        throw new TypeError("the bytes are not UTF-8");
      }
      return this.ignoreBOM ? text : text.replace(/^\ufeff/, "");
    }
  }

  const structuredClone = (/** @type {unknown} */ value) => clone(value, new Map());
  Object.assign(globalThis, { structuredClone, TextEncoder, TextDecoder });
})();
