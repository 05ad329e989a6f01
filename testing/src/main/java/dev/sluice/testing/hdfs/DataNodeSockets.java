package dev.sluice.testing.hdfs;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.StandardSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a DataNode call the NameNode from its own address. The NameNode publishes the address that a DataNode calls
 * from, which on loopback would be 127.0.0.1 for all of them.
 */
public final class DataNodeSockets extends StandardSocketFactory implements Configurable {
    private Configuration configuration = new Configuration(false);

    @Override
    public Socket createSocket() throws IOException {
        Socket socket = super.createSocket();
        socket.bind(new InetSocketAddress(host(), 0));
        return socket;
    }

    @Override
    public void setConf(Configuration configuration) {
        this.configuration = configuration;
    }

    @Override
    public Configuration getConf() {
        return configuration;
    }

    /** Hadoop shares one connection among equal factories. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataNodeSockets sockets && host().equals(sockets.host());
    }

    @Override
    public int hashCode() {
        return host().hashCode();
    }

    private String host() {
        return configuration.get("dfs.datanode.hostname");
    }
}
