function onTurnStart(data) { return sutda.raise(data, 4); }
