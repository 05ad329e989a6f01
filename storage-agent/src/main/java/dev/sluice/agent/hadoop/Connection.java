package dev.sluice.agent.hadoop;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** A connection to a DataNode. It keeps its selector, where Hadoop's streams register with one for every wait. */
final class Connection implements Closeable {
    private static final int CONNECT_TIMEOUT_MILLIS = 1_000;

    private final SocketChannel channel;
    private final Selector selector;

    private Connection(SocketChannel channel, Selector selector) {
        this.channel = channel;
        this.selector = selector;
    }

    static Connection open(InetSocketAddress dataNode) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            channel.socket()
                    .connect(
                            new InetSocketAddress(dataNode.getHostString(), dataNode.getPort()),
                            CONNECT_TIMEOUT_MILLIS);
            // A read's acknowledgement and the next request are two small writes in a row.
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.configureBlocking(false);
            Selector selector = Selector.open();
            channel.register(selector, SelectionKey.OP_READ);
            return new Connection(channel, selector);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Messages are small and each is answered before the next, so the socket has room for any honest one. */
    void send(byte[] message) throws IOException {
        if (channel.write(ByteBuffer.wrap(message)) < message.length) {
            throw new IOException("the message does not fit the socket's buffer");
        }
    }

    /** Adds at least one byte to the buffer, and as many as have arrived. */
    void receive(ByteBuffer buffer, int timeoutMillis) throws IOException {
        while (true) {
            boolean timedOut = selector.select(ready -> {}, timeoutMillis) == 0;
            int received = channel.read(buffer);
            if (received > 0) {
                return;
            } else if (received < 0) {
                throw new EOFException();
            } else if (timedOut) {
                throw new SocketTimeoutException();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            selector.close();
        }
    }
}
