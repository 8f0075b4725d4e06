const order: string[] = [];
const noted =
  (label: string) =>
  (target: any, key?: string, more?: any): void =>
    void order.push(`${label} ${typeof target} ${key} ${typeof more === "number" ? more : ""}`);

function doubled(_target: unknown, _key: string, descriptor: PropertyDescriptor) {
  const method = descriptor.value;
  descriptor.value = function (...values: unknown[]) {
    return 2 * method.apply(this, values);
  };
}

@noted("class")
class Player {
  @noted("field") coins = 1;
  @noted("static") static games = 4;
  @noted("method") @doubled worth(@noted("parameter") more: number) {
    return this.coins + more;
  }
}

console.log(order.join("; "));
console.log(new Player().worth(2), Player.games);
