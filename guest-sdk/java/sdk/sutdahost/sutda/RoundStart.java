package sutdahost.sutda;

public record RoundStart(
        int round, int myMoney, int opMoney, Hand myCards, int opCard, Who whoFirst) { }
