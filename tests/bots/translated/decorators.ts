const order: string[] = [];
const noted = (label: string) => {
  order.push(`made ${label}`);
  return (_: unknown, context: DecoratorContext) => {
    order.push(`${label} on ${context.kind} ${String(context.name)}`);
    context.addInitializer(() => void order.push(`ran ${label}`));
  };
};
const doubled = (method: any) =>
  function (this: unknown, ...values: unknown[]) {
    return 2 * method.apply(this, values);
  };
const plusOne = () => (value: number) => value + 1;
const capped = ({ get, set }: any) => ({
  get,
  set(value: number) {
    set.call(this, Math.min(value, 9));
  },
  init: (value: number) => -value,
});
const registry = {
  names: [] as unknown[],
  add(_: unknown, context: DecoratorContext) {
    this.names.push(context.name);
  },
};
const extended = (Base: any): any =>
  class extends Base {
    extra = "extra";
  };

@extended
@noted("class")
class Player {
  @plusOne @noted("field") coins = 1;
  @capped accessor bet = 3;
  static accessor games = 4;
  @noted("static") static make() {
    return new Player();
  }
  @noted("outer") @doubled @noted("inner") worth(more: number) {
    return this.coins + more + this.#secret();
  }
  @doubled #secret() {
    return 50;
  }
  @registry.add get ["com" + "puted"]() {
    return 1;
  }
}

const player = Player.make();
console.log(order.join("; "));
console.log(player.worth(1), player.bet, (player.bet = 20), player.bet, Player.games);
console.log((player as any).extra, registry.names.join());
