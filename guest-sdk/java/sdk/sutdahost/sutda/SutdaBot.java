package sutdahost.sutda;

/** A Sutda bot: implement it. wit/sutda.wit documents each field. "op" is the opponent. */
public interface SutdaBot {
    default void onGameStart(GameStart data) throws Exception { }

    default void onRoundStart(RoundStart data) throws Exception { }

    Turn onTurnStart(TurnStart data) throws Exception;

    default void onRoundEnd(RoundEnd data) throws Exception { }

    default void onGameEnd(GameEnd data) throws Exception { }
}
