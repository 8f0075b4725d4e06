package sutdahost.patches;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import sutdahost.glue.FirstTime;

/** TeaVM's distinct forgets what it has seen whenever a later step pauses the stream. */
final class DistinctPatch {
    private DistinctPatch() { }

    private abstract static class OfObjects implements Stream<Object> {
        @Override
        public Stream<Object> distinct() {
            return filter(new FirstTime().ofObjects());
        }
    }

    private abstract static class OfInts implements IntStream {
        @Override
        public IntStream distinct() {
            return filter(new FirstTime().ofInts());
        }
    }

    private abstract static class OfLongs implements LongStream {
        @Override
        public LongStream distinct() {
            return filter(new FirstTime().ofLongs());
        }
    }

    private abstract static class OfDoubles implements DoubleStream {
        @Override
        public DoubleStream distinct() {
            return filter(new FirstTime().ofDoubles());
        }
    }
}
