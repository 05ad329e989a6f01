package dev.sluice.agent.settings;

import java.io.IOException;
import java.net.InetSocketAddress;

/** A problem that the operator must fix. The message names the cause and is shown without a stack trace. */
public final class StartupException extends Exception {
    private static final long serialVersionUID = 1;

    public StartupException(String message) {
        super(message);
    }

    public static StartupException cannotListen(String setting, InetSocketAddress address, IOException failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        return new StartupException("cannot listen on " + address.getHostString() + ":" + address.getPort() + " ("
                + cause.getMessage() + "); check the settings bind and " + setting);
    }
}
