// Applies decorators. host/sandbox/src/runtimes/javascript/decorators.rs writes the calls for the
// standard kind, and oxc those for TypeScript's legacy kind.
(() => {
  "use strict";

  /**
   * @typedef {object} Member
   * @property {Function[]} decorators
   * @property {string} kind
   * @property {boolean} isStatic
   * @property {string | symbol} name
   * @property {string | symbol} key Where it is defined, which for a private one is a new symbol.
   * @property {Record<string, Function>} access
   * @property {any} descriptor
   * @property {Function[]} initialisers Each makes a field's first value of the one before.
   * @property {Function[]} afterwards What `addInitializer` was given.
   */

  /** The parts of a descriptor that each kind of decorator may replace. */
  const PARTS = { method: "value", getter: "get", setter: "set" };
  const hasValue = (/** @type {Member} */ { kind }) => kind === "field" || kind === "accessor";

  /** @param {unknown} value */
  function callable(value) {
    if (typeof value !== "function") throw new TypeError("a decorator must give a function");
    return value;
  }

  /** One evaluation of one class. */
  class Decorating {
    /** @type {Member[]} */
    members = [];
    /** @type {Function[]} */
    decorators = [];
    /** @type {Function[]} */
    afterwards = [];
    /** @type {any} */
    result;
    metadata = {};

    /** @param {Function[]} decorators */
    own(decorators) {
      this.decorators = decorators;
    }

    /**
     * @param {Function[]} decorators
     * @param {string} kind
     * @param {boolean} isStatic
     * @param {any} given
     * @param {Record<string, Function>} [privateAccess]
     */
    add(decorators, kind, isStatic, given, privateAccess) {
      const name = typeof given === "symbol" ? given : String(given);
      const key = privateAccess ? Symbol(given) : name;
      /** @type {Record<string, (object: any, value?: unknown) => unknown>} */
      const publicAccess = {
        has: (object) => name in object,
        get: (object) => object[name],
        set: (object, value) => void (object[name] = value),
      };
      const access = privateAccess ?? publicAccess;
      if (kind === "setter") delete access.get;
      if (kind === "method" || kind === "getter") delete access.set;
      const state = { descriptor: undefined, initialisers: [], afterwards: [] };
      this.members.push({ decorators, kind, isStatic, name, key, access, ...state });
      return key;
    }

    key = (/** @type {number} */ member) => this.members[member].key;
    member = (/** @type {number} */ member) => this.members[member].descriptor;

    /**
     * @param {any} target
     * @param {string} name
     */
    apply(target, name) {
      if (target.name === "") Object.defineProperty(target, "name", { value: name });
      const metadataKey = Reflect.get(Symbol, "metadata");
      this.metadata = Object.create((metadataKey && target[metadataKey]) ?? null);
      const turn = (/** @type {Member} */ it) => 2 * Number(hasValue(it)) + Number(!it.isStatic);
      for (const member of this.members.toSorted((one, other) => turn(one) - turn(other))) {
        this.decorate(member, member.isStatic ? target : target.prototype);
      }
      this.result = target;
      for (const decorator of this.decorators.toReversed()) {
        const context = { kind: "class", name, ...this.shared(this.afterwards) };
        this.result = callable(decorator(this.result, context) ?? this.result);
      }
      if (metadataKey) this.result[metadataKey] = this.metadata;
      this.start(this.result, true);
      return this.result;
    }

    /** @param {Function[]} afterwards */
    shared(afterwards) {
      const addInitializer = (/** @type {unknown} */ it) => void afterwards.push(callable(it));
      return { metadata: this.metadata, addInitializer };
    }

    /**
     * @param {Member} member
     * @param {any} holder
     */
    decorate(member, holder) {
      const { kind, key, name, access, initialisers } = member;
      const descriptor = (member.descriptor = Object.getOwnPropertyDescriptor(holder, key));
      const about = { kind, name, static: member.isStatic, private: key !== name, access };
      for (const decorator of member.decorators.toReversed()) {
        const context = { ...about, ...this.shared(member.afterwards) };
        if (kind === "field") {
          const initialiser = decorator(undefined, context);
          if (initialiser !== undefined) initialisers.unshift(callable(initialiser));
        } else if (kind === "accessor") {
          const { get, set } = /** @type {PropertyDescriptor} */ (descriptor);
          const { init, ...made } = { get, set, ...decorator({ get, set }, context) };
          Object.assign(member.descriptor, { get: made.get ?? get, set: made.set ?? set });
          if (init !== undefined) initialisers.unshift(callable(init));
        } else {
          const part = Reflect.get(PARTS, kind);
          const old = member.descriptor[part];
          member.descriptor[part] = callable(decorator(old, context) ?? old);
        }
      }
      if (key !== name) delete holder[key];
      else if (kind !== "field") Object.defineProperty(holder, key, member.descriptor);
    }

    /** @param {unknown} object */
    start(object, isStatic = false) {
      for (const member of this.members) {
        if (member.isStatic !== isStatic || hasValue(member)) continue;
        for (const step of member.afterwards) step.call(object);
      }
    }

    /**
     * @param {number} member
     * @param {unknown} object
     * @param {unknown} [value]
     */
    initial(member, object, value) {
      for (const step of this.members[member].initialisers) value = step.call(object, value);
      return value;
    }

    /**
     * @param {number} member
     * @param {unknown} object
     */
    defined(member, object) {
      for (const step of this.members[member].afterwards) step.call(object);
    }

    finish() {
      for (const step of this.afterwards) step.call(this.result);
      return this.result;
    }
  }

  const legacy = {
    /**
     * `descriptor` is null for a method, and undefined for a field.
     * @param {Function[]} decorators
     * @param {any} target
     * @param {PropertyKey} [key]
     * @param {any} [descriptor]
     */
    decorate(decorators, target, key, descriptor) {
      if (key === undefined) return decorators.reduceRight((it, next) => next(it) || it, target);
      const first = descriptor === null ? Object.getOwnPropertyDescriptor(target, key) : descriptor;
      const last = decorators.reduceRight((it, next) => next(target, key, it) || it, first);
      if (last) Object.defineProperty(target, key, last);
    },
    /** @type {(position: number, decorator: Function) => (target: any, key: any) => void} */
    decorateParam: (position, decorator) => (target, key) => void decorator(target, key, position),
  };

  const hidden = (/** @type {unknown} */ value) => ({ value, writable: true, configurable: true });
  Object.defineProperties(globalThis, {
    __decorators: hidden(() => new Decorating()),
    babelHelpers: hidden(legacy),
  });
})();
