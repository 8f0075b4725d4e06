// The same in each compiled language: it logs a parameter of each type, and what one call costs.
import sutdahost.Host;
import sutdahost.sutda.GameStart;
import sutdahost.sutda.SutdaBot;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

class Params implements SutdaBot {
    private static final int EARLY = Host.param("EARLY", 7);

    @Override
    public void onGameStart(GameStart data) {
        System.out.println("EARLY " + EARLY);
        System.out.println("REAL " + Double.doubleToLongBits(Host.param("REAL", 0.5)));
        System.out.println("SHORT " + Float.floatToIntBits(Host.param("SHORT", 0.5F)));
        System.out.println("WHOLE " + Host.param("WHOLE", 3));
        System.out.println("LONG " + Host.param("LONG", 4L));
        System.out.println("FLAG " + Host.param("FLAG", true));
        System.out.println("TEXT " + Host.param("TEXT", "plain"));
        Host.log("getenv " + (System.getenv().containsKey("TEXT") ? System.getenv("TEXT") : "nothing"));

        long before = Host.fuelLeft();
        for (int call = 0; call < 100; call++) Host.param("REAL", 0.5);
        long cost = (before - Host.fuelLeft()) / 100;
        System.out.println("cost " + cost);
    }

    @Override
    public Turn onTurnStart(TurnStart data) {
        return data.call();
    }
}
