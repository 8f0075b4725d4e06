package sutdahost.glue;

import java.util.HashSet;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Each test passes a value once. */
public final class FirstTime {
    private final Set<Object> seen = new HashSet<>();

    public FirstTime() { }

    public Predicate<Object> ofObjects() {
        return seen::add;
    }

    public IntPredicate ofInts() {
        return seen::add;
    }

    public LongPredicate ofLongs() {
        return seen::add;
    }

    public DoublePredicate ofDoubles() {
        return seen::add;
    }
}
