function watched(prototype: object, name: string) {
  Object.defineProperty(prototype, name, { set: (value) => console.log(name, value) });
}

class Player {
  @watched coins = 1;
  @watched bet!: number;
}

new Player().bet = 2;
