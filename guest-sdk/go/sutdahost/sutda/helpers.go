package sutda

import "strconv"

const deck, unseen, kind = 20, 17, 1000

var rulesInPlay = Classic

func face(card int) int { return (card-1)%10 + 1 }

// Rank is higher for the stronger hand. The thousands give the kind: 0 to 9 kkeut, 10 to 19 ttaeng,
// 20 to 22 gwang-ttaeng.
func (hand Hand) Rank() int {
	low, high := min(hand.Open, hand.Hidden), max(hand.Open, hand.Hidden)
	switch {
	case low == 3 && high == 8:
		return 22 * kind
	case low == 1 && high == 8:
		return 21 * kind
	case low == 1 && high == 3:
		return 20 * kind
	case high-low == 10:
		return (9 + low) * kind
	}
	return (low+high)%10*kind + max(face(low), face(high))*deck + high
}

// Name is such as "9 kkeut".
func (hand Hand) Name() string {
	switch level := hand.Rank() / kind; {
	case min(hand.Open, hand.Hidden) < 1 || max(hand.Open, hand.Hidden) > deck:
		return "unknown"
	case level < 10:
		return strconv.Itoa(level) + " kkeut"
	case level < 20:
		return strconv.Itoa(level-9) + " ttaeng"
	default:
		return [...]string{"1-3", "1-8", "3-8"}[level-20] + " gwang-ttaeng"
	}
}

// Wins is how many of the 17 unseen cards, as the opponent's second card, the hand would beat.
func (hand Hand) Wins(opCard int) int {
	rank, wins := hand.Rank(), 0
	for card := 1; card <= deck; card++ {
		isUnseen := card != hand.Open && card != hand.Hidden && card != opCard
		if isUnseen && rank > (Hand{opCard, card}).Rank() {
			wins++
		}
	}
	return wins
}

// Odds is Wins as a chance from 0 to 1.
func (hand Hand) Odds(opCard int) float64 { return float64(hand.Wins(opCard)) / unseen }

// Wins is your hand's Wins against the opponent's card.
func (data TurnStart) Wins() int { return data.MyCards.Wins(data.OpCard) }

// Odds is your hand's Odds against the opponent's card.
func (data TurnStart) Odds() float64 { return data.MyCards.Odds(data.OpCard) }

// StandingBet is 0 when you open.
func (data TurnStart) StandingBet() int { return data.OpTurnResult.Money }

// CanCall says whether there is a bet to call, and you can pay it.
func (data TurnStart) CanCall() bool {
	return data.StandingBet() > 0 && data.StandingBet() <= data.MyMoney
}

// CanRaise says whether you can raise and keep one coin back, which a later die needs.
func (data TurnStart) CanRaise() bool { return data.StandingBet()+1 < data.MyMoney }

// Raise is the legal raise nearest to money that keeps one coin back; failing that, Call.
func (data TurnStart) Raise(money int) Turn {
	if !data.CanRaise() {
		return data.Call()
	}
	return Turn{Raise, max(data.StandingBet()+1, min(money, data.MyMoney-1))}
}

// Call is the cheapest way to stay in: a call, or a raise of 1 when opening; failing that, a die.
// It bets the last coin unless a raise could follow, to which no answer would be legal.
func (data TurnStart) Call() Turn {
	canBetLastCoin := data.StandingBet() == 0 && (data.OpMoney <= 1 || rulesInPlay == TableStakes)
	switch {
	case data.CanCall():
		return Turn{Call, data.StandingBet()}
	case data.CanRaise() || canBetLastCoin:
		return Turn{Raise, 1}
	}
	return data.Die()
}

// Die gives up the round, which costs 1.
func (TurnStart) Die() Turn { return Turn{Die, 1} }
