package dev.sluice.agent.hadoop;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** The answer to one request, taken from the socket several packets at a time. A thread has one open at most. */
final class ReplyStream extends InputStream {
    /** Small enough to stay in a core's cache between the kernel's copy and ours. */
    private static final int BUFFER_BYTES = 256 << 10;

    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BUFFER_BYTES));

    private final Connection connection;
    private final int timeoutMillis;
    private final ByteBuffer buffer = BUFFER.get().limit(0);

    ReplyStream(Connection connection, int timeoutMillis) {
        this.connection = connection;
        this.timeoutMillis = timeoutMillis;
    }

    @Override
    public int read() throws IOException {
        fillIfEmpty();
        return buffer.get() & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        fillIfEmpty();
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, offset, count);
        return count;
    }

    private void fillIfEmpty() throws IOException {
        if (!buffer.hasRemaining()) {
            connection.receive(buffer.clear(), timeoutMillis);
            buffer.flip();
        }
    }
}
