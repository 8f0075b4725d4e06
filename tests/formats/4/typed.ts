enum Mood { Meek, Bold }
class Mind {
  constructor(private readonly nerve: number) {}
  get mood(): Mood { return (fuelLeft() + Math.floor(Math.random() * this.nerve)) % 2; }
}
const mind = new Mind(10);
function onTurnStart(data: TurnStart): Turn {
  if (fuelLeft() % 7 === 0 && Math.random() < 0.1) for (;;);
  return mind.mood === Mood.Bold ? sutda.raise(data, 3) : sutda.call(data);
}
