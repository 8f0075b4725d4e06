// A Numfield bot. sdk/Strategy.java declares all four hooks. Each game starts with a fresh one.
class Bot extends Strategy {
    @Override
    public int initial_turn() {
        return 1;
    }

    // Index 0 of both arrays is you.
    @Override
    public int turn(int[] lastTurns, int[] scores, int carryOver, int turnNo) {
        // Outbid the lowest bet when the carry-over pays for it.
        int lowest = maxPlayableNumber;
        for (int other = 1; other < opponents; other++) {
            if (lastTurns[other] > 0) lowest = Math.min(lowest, lastTurns[other]);
        }
        int bet = carryOver > lowest ? lowest + 1 : 1;
        return Math.min(bet, Math.min(maxPlayableNumber, scores[0]));
    }
}
