// The `sutda` global's helpers.
(() => {
  "use strict";
  const { runtime } = /** @type {any} */ (globalThis);
  const UNSEEN_CARDS = 17;

  /**
   * guest-sdk/js/types/sutda.d.ts documents these.
   * @param {(cards: Cards) => number} rank
   * @param {(cards: Cards) => string} name
   * @param {(cards: Cards, opCard: number) => number} wins
   * @param {() => boolean} isTableStakes
   * @returns {typeof sutda}
   */
  function sutdaHelpers(rank, name, wins, isTableStakes) {
    const standing = (/** @type {TurnStart} */ data) => data.op_turn_result?.money ?? 0;
    const canBetLastCoin = (/** @type {TurnStart} */ data) =>
      standing(data) === 0 && (data.op_money <= 1 || isTableStakes());
    /** @type {typeof sutda} */
    const helpers = {
      rank,
      name,
      wins,
      odds: (cards, opCard) => wins(cards, opCard) / UNSEEN_CARDS,
      canCall: (data) => data.op_turn_result !== null && standing(data) <= data.my_money,
      canRaise: (data) => standing(data) + 1 < data.my_money,
      die: () => ({ action: "die", money: 1 }),
      call(data) {
        if (helpers.canCall(data)) return { action: "call", money: standing(data) };
        const canOpen = helpers.canRaise(data) || canBetLastCoin(data);
        return canOpen ? { action: "raise", money: 1 } : helpers.die();
      },
      raise(data, money) {
        if (!helpers.canRaise(data)) return helpers.call(data);
        const wanted = Math.max(Math.trunc(money), standing(data) + 1);
        return { action: "raise", money: Math.min(wanted, data.my_money - 1) };
      },
    };
    return helpers;
  }

  runtime.sutdaHelpers = sutdaHelpers;
})();
