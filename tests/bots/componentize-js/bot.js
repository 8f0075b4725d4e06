// Plays like level1, on StarlingMonkey by way of ComponentizeJS.
export const startup = { start() {} };

export const hooks = {
  onGameStart() {},
  onRoundStart() {},
  onTurnStart({ opTurnResult: bet, myMoney }) {
    if (!bet) return { action: myMoney > 1 ? "raise" : "die", money: 1 };
    return bet.money <= myMoney
      ? { action: "call", money: bet.money }
      : { action: "die", money: 1 };
  },
  onRoundEnd() {},
  onGameEnd() {},
};
