class Base {
  limit = 3;
}

class Player extends Base {
  limit!: number;
  doubled = this.stake * 2;
  #hidden = this.doubled + 1;
  static games = 4;
  constructor(private stake: number) {
    super();
  }
  shown = () => this.#hidden;
}

const player = new Player(2);
console.log(player.limit, player.doubled, player.shown(), Player.games);
