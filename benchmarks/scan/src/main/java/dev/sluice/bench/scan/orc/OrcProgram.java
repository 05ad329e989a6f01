package dev.sluice.bench.scan.orc;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a programmer would write around Apache ORC's vectorized reader for one fragment. */
public record OrcProgram(Consumer<OrcRows> filter, Supplier<Sink> sink) {
    /** Takes the surviving rows of one run. */
    public interface Sink {
        /** A filter that changes with what was taken so far. */
        default void narrow(OrcRows rows) {}

        void add(OrcRows rows);

        /** Gives each row of the result. This is not timed. */
        void forEachRow(Consumer<List<?>> action);
    }
}
