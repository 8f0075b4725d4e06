function onTurnStart(data) {
  const roll = fuelLeft() + Math.floor(Math.random() * 1000);
  print(roll % 1000, performance.now());
  if (roll % 41 === 0) throw new Error(`unlucky ${roll % 1000}`);
  return roll % 3 ? sutda.call(data) : sutda.raise(data, roll % 7);
}
