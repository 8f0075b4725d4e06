package sutdahost.combo;

/** A Combo bot: implement it. wit/combo.wit documents each field. */
public interface ComboBot {
    /** Returns nine letters from a to z. */
    String findWord(TurnStart data) throws Exception;
}
