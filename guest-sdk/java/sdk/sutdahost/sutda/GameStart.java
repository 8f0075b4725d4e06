package sutdahost.sutda;

public record GameStart(int myMoney, int opMoney, int rounds, Rules rules) { }
