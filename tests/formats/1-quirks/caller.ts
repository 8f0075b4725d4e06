function onTurnStart(data: TurnStart): Turn {
  print(fuelLeft() % 1000);
  return (fuelLeft() + Math.floor(Math.random() * 3)) % 3 ? sutda.call(data) : sutda.raise(data, 2);
}
