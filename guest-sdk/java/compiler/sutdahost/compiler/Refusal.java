package sutdahost.compiler;

/** Its message is all that the author needs to see. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super(message.stripTrailing());
    }
}
