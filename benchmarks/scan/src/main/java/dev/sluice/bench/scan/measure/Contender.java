package dev.sluice.bench.scan.measure;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A program that does one workload over one set of files. */
public interface Contender {
    /** Does all the work, up to a result in the program's own columnar form. Only this is timed. */
    Result run() throws IOException;

    interface Result extends AutoCloseable {
        /** Values are null, String, Double, or Long for whole numbers, days and a decimal's digits. */
        void forEachRow(Consumer<List<?>> action);

        @Override
        default void close() {}
    }
}
