package dev.sluice.client.blocks.hadoop;

import dev.sluice.client.settings.ClientSettings.Lookup;
import java.net.URI;

/** What a path and the Hadoop settings tell without a call to the NameNode, and so already while planning. */
public final class HadoopSettings {
    private HadoopSettings() {}

    /** A {@code viewfs} path may still turn out to be mounted on something else. */
    public static boolean mayBeHdfs(URI path) {
        return "hdfs".equalsIgnoreCase(path.getScheme()) || "viewfs".equalsIgnoreCase(path.getScheme());
    }

    /** Connections to agents are in clear, so the tokens of a cluster that protects them must not be sent. */
    public static boolean isSecure(Lookup hadoop) {
        String authentication = hadoop.get("hadoop.security.authentication");
        String protection = hadoop.get("dfs.data.transfer.protection");
        String encryption = hadoop.get("dfs.encrypt.data.transfer");
        return (authentication != null && !authentication.trim().equalsIgnoreCase("simple"))
                || (protection != null && !protection.trim().isEmpty())
                || (encryption != null && Boolean.parseBoolean(encryption.trim()));
    }
}
