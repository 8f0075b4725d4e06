package sutdahost.compiler;

import java.nio.file.Path;
import java.util.List;

/** The class with the main method, which makes the author's bot and hands it to the hooks. */
record Entry(String game, AuthorsClass bot) {
    static final String NAME = "SutdaHostEntry";

    private static final String NUMFIELD = """
            sutdahost.glue.NumfieldHooks.play(new sutdahost.glue.NumfieldHooks.Player() {
                public void init(int steps, int most, int bonus, int players) throws Exception {
                    bot.init(steps, most, bonus, players);
                }
                public int initialTurn() throws Exception { return bot.initial_turn(); }
                public int turn(int[] bets, int[] scores, int carry, int number) throws Exception {
                    return bot.turn(bets, scores, carry, number);
                }
                public void destroy() throws Exception { %s }
            });
            """;

    /** Among several bots in one file, the one with the file's name plays, or the last subclass. */
    static Entry of(String game, List<AuthorsClass> classes, Path file) throws Refusal {
        List<AuthorsClass> bots =
                classes.stream().filter(each -> !each.isAbstract() && plays(game, each)).toList();
        if (bots.isEmpty()) {
            throw new Refusal(file + ": error: no class in it is a bot: one that is not abstract must "
                    + (game.equals("numfield") ? "extend Strategy" : "implement " + base(game)));
        }
        String stem = file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
        AuthorsClass bot = bots.stream().filter(each -> each.simpleName().equalsIgnoreCase(stem))
                .findFirst().orElse(null);
        if (bot == null) {
            List<AuthorsClass> leaves = bots.stream().filter(each -> bots.stream()
                    .noneMatch(other -> other.ancestors().contains(each.name()))).toList();
            bot = leaves.get(leaves.size() - 1);
            if (bots.size() > 1) {
                System.err.println("note: " + bot.name() + " plays. To choose another class, "
                        + "give the file that class's name.");
            }
        }
        if (!bot.canBeMade()) {
            throw new Refusal(file + ": error: " + bot.name() + " needs a constructor with no "
                    + "parameters. Neither may be private, and a nested class must be static.");
        }
        return new Entry(game, bot);
    }

    /** A Numfield bot may bring its own Strategy, so only the methods count. */
    private static boolean plays(String game, AuthorsClass type) {
        return game.equals("numfield")
                ? type.methods().containsAll(List.of("init", "initial_turn", "turn"))
                : type.ancestors().contains(base(game));
    }

    private static String base(String game) {
        return switch (game) {
            case "sutda" -> "sutdahost.sutda.SutdaBot";
            case "combo" -> "sutdahost.combo.ComboBot";
            default -> "sutdahost.plugin.PluginBot";
        };
    }

    String className() {
        return bot.packageName().isEmpty() ? NAME : bot.packageName() + "." + NAME;
    }

    String source() {
        String play = switch (game) {
            case "sutda" -> "sutdahost.sutda.SutdaHooks.play(bot);";
            case "combo" -> "sutdahost.glue.ComboHooks.play(bot);";
            case "plugin" -> "sutdahost.glue.PluginHooks.play(bot);";
            default -> NUMFIELD.formatted(bot.methods().contains("destroy") ? "bot.destroy();" : "");
        };
        String declaration = bot.packageName().isEmpty() ? "" : "package " + bot.packageName() + ";";
        return """
                %s
                public final class %s {
                    public static void main(java.lang.String[] arguments) {
                        try {
                            var bot = new %s();
                            %s
                        } catch (java.lang.Throwable thrown) {
                            sutdahost.glue.Crash.report(thrown);
                        }
                    }
                }
                """.formatted(declaration, NAME, bot.name(), play);
    }
}
