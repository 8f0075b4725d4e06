package sutdahost.sutda;

public record GameEnd(int win, int myMoney, int opMoney) { }
