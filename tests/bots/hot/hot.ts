// Its planted hot function does three times the work of the cool one.
type State = number;

const coolSpot = (state: State): State => {
  for (let step = 0; step < 300; step++) state = (state * 31 + step) % 1009;
  return state;
};

const hotSpot = (state: State): State => {
  for (let step = 0; step < 900; step++) state = (state * 31 + step) % 1009;
  return state;
};

function onTurnStart(data: TurnStart): Turn {
  return coolSpot(data.pot) + hotSpot(data.pot) > 0 ? sutda.call(data) : sutda.die();
}
