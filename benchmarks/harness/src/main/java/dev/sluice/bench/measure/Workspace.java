package dev.sluice.bench.measure;

import dev.sluice.bench.BenchException;
import dev.sluice.testing.Checkout;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A folder that is kept between runs, and that one run at a time may use. */
public final class Workspace implements AutoCloseable {
    private final Path folder;
    private final FileChannel lock;

    public Workspace(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder).toAbsolutePath().normalize();
        this.lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new BenchException(
                    "Another run is using " + folder + ". Wait for it, or set SLUICE_DATA to another folder.");
        }
    }

    /** The one of this name under SLUICE_DATA, or else under .sluice in the checkout. */
    public static Workspace named(String name) throws IOException {
        String chosen = System.getenv().getOrDefault("SLUICE_DATA", "");
        return new Workspace((chosen.isEmpty() ? Checkout.resolve(".sluice") : Path.of(chosen)).resolve(name));
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
