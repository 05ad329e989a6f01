package dev.sluice.agent;

import dev.sluice.agent.settings.Settings;
import dev.sluice.agent.settings.StartupException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code sluice agent}. */
@Command(
        name = "sluice agent",
        description = "Runs the pushdown agent beside this host's DataNode.",
        footer = "%nSettings: cpu, memory, port, http-port, bind, hadoop-conf, peers. See docs/agent.md.",
        mixinStandardHelpOptions = true,
        versionProvider = AgentCommand.Version.class)
public final class AgentCommand implements Callable<Integer> {
    @Option(names = "--config", paramLabel = "FILE", description = "A properties file of settings.")
    private @Nullable Path file;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting, which overrides the file.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    public static void main(String[] arguments) {
        System.exit(new AgentCommand().commandLine().execute(arguments));
    }

    CommandLine commandLine() {
        return new CommandLine(this).setExpandAtFiles(false);
    }

    Settings settings() throws StartupException {
        return Settings.load(file, overrides);
    }

    @Override
    public Integer call() throws InterruptedException {
        Agent agent;
        try {
            agent = Agent.start(settings());
        } catch (StartupException e) {
            System.err.println("sluice agent: " + e.getMessage());
            return CommandLine.ExitCode.USAGE;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(agent::stop, "sluice-stop"));
        agent.awaitStop();
        return CommandLine.ExitCode.OK;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"sluice " + AgentCommand.class.getPackage().getImplementationVersion()};
        }
    }
}
