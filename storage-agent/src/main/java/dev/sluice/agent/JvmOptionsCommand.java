package dev.sluice.agent;

import dev.sluice.agent.quota.Quota;
import dev.sluice.agent.settings.StartupException;
import picocli.CommandLine;

/**
 * Prints the JVM options that an agent with these arguments needs, for the launch script: a JVM cannot change its own
 * limits. For bad arguments it prints none, and leaves the explanation to the agent.
 */
public final class JvmOptionsCommand {
    private JvmOptionsCommand() {}

    public static void main(String[] arguments) {
        AgentCommand command = new AgentCommand();
        try {
            command.commandLine().parseArgs(arguments);
            System.out.println(
                    String.join(" ", Quota.of(command.settings()).memory().jvmOptions()));
        } catch (CommandLine.ParameterException | StartupException e) {
            System.out.println();
        }
    }
}
