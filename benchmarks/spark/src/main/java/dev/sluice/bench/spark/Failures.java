package dev.sluice.bench.spark;

import org.apache.commons.lang3.exception.ExceptionUtils;

/** Shortens Spark's errors, which wrap their cause several times and quote stack traces. */
final class Failures {
    private Failures() {}

    static String rootCause(Exception failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        String message = root.getMessage();
        return message == null ? root.toString() : message.lines().findFirst().orElse(root.toString());
    }
}
