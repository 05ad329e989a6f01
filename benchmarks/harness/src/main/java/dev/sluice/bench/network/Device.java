package dev.sluice.bench.network;

import dev.sluice.testing.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A network interface.
 *
 * @param prefix enters its namespace; empty for this process's own
 */
record Device(List<String> prefix, String name) {
    record Counters(long received, long sent) {}

    /** Of a device in this process's own namespace. */
    static Counters counters(String name) throws IOException {
        // A line has eight fields for each direction, of which the first counts bytes.
        Matcher line = Pattern.compile("\\b" + name + ": *(\\d+)(?: +\\d+){7} +(\\d+)")
                .matcher(Files.readString(Path.of("/proc/self/net/dev")));
        if (!line.find()) {
            throw new IOException("The interface " + name + " is gone");
        }
        return new Counters(Long.parseLong(line.group(1)), Long.parseLong(line.group(2)));
    }

    /** Brings up its namespace's loopback too. */
    void bringUp(List<String> addresses) throws IOException {
        run("ip link set lo up");
        for (String address : addresses) {
            run("ip address add " + address + "/29 dev " + name);
        }
        run("ip link set " + name + " up");
    }

    /** Runs a command in its namespace. */
    void run(String words) throws IOException {
        Commands.run(Commands.join(prefix, words.split(" ", -1)));
    }
}
