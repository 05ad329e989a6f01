package dev.sluice.bench.command;

import dev.sluice.bench.network.Link;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of commands that time sides against each other. */
final class Rounds {
    @Option(
            names = "--link",
            split = ",",
            paramLabel = "RATE",
            converter = Options.LinkConverter.class,
            description = "A rate such as 250mbit or 1gbit, or none. Several are measured in turn."
                    + " Default: ${DEFAULT-VALUE}.")
    List<Link> links;

    @Option(names = "--pairs", paramLabel = "N", description = "Measured runs of each side. Default: 3.")
    int pairs = 3;

    @Option(
            names = "--warmups",
            paramLabel = "N",
            description = "Unmeasured runs of each side. Default: ${DEFAULT-VALUE}.")
    int warmups;

    Rounds(int defaultWarmups, Link... defaultLinks) {
        this.warmups = defaultWarmups;
        this.links = List.of(defaultLinks);
    }

    void validate() {
        Options.require(pairs >= 1, "--pairs must be at least 1");
        Options.require(warmups >= 0, "--warmups must not be negative");
        links = links.stream().distinct().toList();
    }
}
