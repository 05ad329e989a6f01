package dev.sluice.testing;

import java.nio.file.Path;

/** Finds the source checkout, whose built files are run in place as child processes. */
public final class Checkout {
    public static final String PROPERTY = "sluice.root";

    private Checkout() {}

    public static Path root() {
        String root = System.getProperty(PROPERTY);
        if (root == null) {
            throw new IllegalStateException("Set the system property " + PROPERTY + " to the top of the checkout");
        }
        return Path.of(root).toAbsolutePath().normalize();
    }

    public static Path resolve(String relative) {
        return root().resolve(relative);
    }
}
