namespace S {
  export let n = 0;
  export function inc() {
    n++;
  }
}
S.inc();
S.n += 10;
S.inc();
console.log(S.n);

namespace S {
  export const twice = () => (inc(), inc(), { n });
  export const hidden = (S: number, n: number) => S + n;
}
console.log(JSON.stringify(S.twice()), S.hidden(1, 2));

namespace Outer.Inner {
  export var [a, b = 2] = [1],
    unset: number;
  export function swap() {
    [a, b] = [b, a];
    ({ unset } = { unset: 5 });
  }
}
namespace Outer {
  export const sum = () => Inner.a * 100 + Inner.b * 10 + Inner.unset;
}
Outer.Inner.swap();
console.log(Outer.sum());

enum Level {
  Low = 1,
  High = Low * 4,
}
namespace Level {
  export let current = Level.Low;
  export const raise = () => (current = Level.High);
}
Level.raise();
console.log(Level[Level.current]);
